import { Button } from "@/components/ui/button";
import { useToast } from "@/hooks/use-toast";
export default function Save() {
  const { toast } = useToast();
  return <Button onClick={() => toast({ title: "Saved" })}>Save</Button>;
}
