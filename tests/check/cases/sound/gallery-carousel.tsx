import { useEffect, useState } from "react";
import {
  Carousel,
  CarouselContent,
  CarouselItem,
  CarouselNext,
  CarouselPrevious,
  type CarouselApi,
} from "@/components/ui/carousel";
import { Avatar, AvatarFallback, AvatarImage } from "@/components/ui/avatar";
import { Star } from "lucide-react";
const quotes = [
  { name: "Mia Chen", stars: 5 },
  { name: "Omar Ali", stars: 4 },
  { name: "Lea Roy", stars: 5 },
];
export default function Testimonials() {
  const [api, setApi] = useState<CarouselApi>();
  const [at, setAt] = useState(0);
  useEffect(() => {
    if (!api) return;
    const on = () => setAt(api.selectedScrollSnap());
    api.on("select", on);
    const t = setInterval(() => api.scrollNext(), 4000);
    return () => {
      clearInterval(t);
      api.off("select", on);
    };
  }, [api]);
  return (
    <Carousel setApi={setApi} opts={{ loop: true }} className="mx-16 max-w-sm">
      <CarouselContent>
        {quotes.map((q) => (
          <CarouselItem key={q.name} className="basis-full">
            <Avatar>
              <AvatarImage src="/placeholder-user.jpg" alt={q.name} />
              <AvatarFallback>
                {q.name
                  .split(" ")
                  .map((n) => n[0])
                  .join("")}
              </AvatarFallback>
            </Avatar>
            {[...Array(q.stars)].map((_, i) => (
              <Star key={i} className="inline h-4 w-4 fill-current text-yellow-400" />
            ))}
          </CarouselItem>
        ))}
      </CarouselContent>
      <CarouselPrevious />
      <CarouselNext />
      <p>{quotes[at].name}</p>
    </Carousel>
  );
}
