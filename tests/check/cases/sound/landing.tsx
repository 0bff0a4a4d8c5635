import Link from "next/link";
import Image from "next/image";
import { ArrowRight, CheckCircle2, Menu } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Sheet, SheetContent, SheetTitle, SheetTrigger } from "@/components/ui/sheet";
export const metadata = { title: "Acme" };
export default function LandingPage() {
  return (
    <div className="flex min-h-[100dvh] flex-col">
      <header className="sticky top-0 z-50 flex h-14 items-center border-b bg-background/95 px-4 backdrop-blur supports-[backdrop-filter]:bg-background/60 lg:px-6">
        <Link href="#" prefetch={false}>
          Acme
        </Link>
        <nav className="ml-auto hidden gap-6 md:flex">
          <Link className="underline-offset-4 hover:underline" href="#features">
            Features
          </Link>
        </nav>
        <Sheet>
          <SheetTrigger asChild>
            <Button variant="ghost" size="icon" className="ml-auto md:hidden">
              <Menu />
              <span className="sr-only">Menu</span>
            </Button>
          </SheetTrigger>
          <SheetContent side="right">
            <SheetTitle>Menu</SheetTitle>
            <Link href="/pricing">Pricing</Link>
          </SheetContent>
        </Sheet>
      </header>
      <section className="grid gap-6 py-12 lg:grid-cols-[1fr_400px]">
        <h1 className="text-balance text-3xl font-bold tracking-tighter xl:text-6xl/none">Ship faster</h1>
        <Image
          src="/placeholder.svg?height=550&width=550"
          width="550"
          height="550"
          alt="Hero"
          priority
          className="mx-auto aspect-video object-cover lg:order-last"
        />
        <div className="flex flex-col gap-2 min-[400px]:flex-row">
          <Button asChild>
            <Link href="/signup">
              Start <ArrowRight />
            </Link>
          </Button>
        </div>
        <p id="features" className="text-muted-foreground md:text-xl/relaxed">
          <CheckCircle2 className="flex-shrink-0" /> No card needed
        </p>
      </section>
      <footer>&copy; {new Date().getFullYear()} Acme Inc.</footer>
    </div>
  );
}
