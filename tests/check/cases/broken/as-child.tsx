import Link from "next/link";
import { ArrowRight } from "lucide-react";
import { Button } from "@/components/ui/button";
export default function Cta() {
  return (
    <Button asChild>
      <Link href="/start">Get started</Link>
      <ArrowRight />
    </Button>
  );
}
