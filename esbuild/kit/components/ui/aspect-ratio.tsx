import * as Primitive from "radix-ui/aspect-ratio";
import { part } from "../../internal/part";

export const AspectRatio = part(Primitive.Root, "aspect-ratio");
