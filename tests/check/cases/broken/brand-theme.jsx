const styles = { primary: "bg-brand-600 text-white", ghost: "text-gray-700" };
const Btn = ({ kind, children }) => (
  <a href="#" className={`rounded px-4 py-2 ${styles[kind]}`}>
    {children}
  </a>
);
export default function Cta() {
  return (
    <div>
      <Btn kind="primary">Buy</Btn>
      <Btn kind="ghost">Learn more</Btn>
    </div>
  );
}
