interface Props {
  product: { name: string; price: number };
  onAdd?: () => void;
}
export default function ProductCard({ product, onAdd }: Props) {
  return (
    <div>
      <h2>{product.name}</h2>
      <button onClick={onAdd}>Add ${product.price}</button>
    </div>
  );
}
