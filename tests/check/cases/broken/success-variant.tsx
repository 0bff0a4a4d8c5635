import { Badge } from "@/components/ui/badge";
export default function Status() {
  return (
    <p>
      Build <Badge variant="success">Passing</Badge>
    </p>
  );
}
