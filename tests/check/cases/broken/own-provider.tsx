import { createContext, useContext, useState, type ReactNode } from "react";
const Ctx = createContext<{ n: number; add(): void } | null>(null);
function useCart() {
  const c = useContext(Ctx);
  if (!c) throw new Error("useCart must be used within CartProvider");
  return c;
}
function CartProvider({ children }: { children: ReactNode }) {
  const [n, set] = useState(0);
  return <Ctx.Provider value={{ n, add: () => set(n + 1) }}>{children}</Ctx.Provider>;
}
export default function Shop() {
  const { n, add } = useCart();
  return (
    <CartProvider>
      <button onClick={add}>Cart ({n})</button>
    </CartProvider>
  );
}
