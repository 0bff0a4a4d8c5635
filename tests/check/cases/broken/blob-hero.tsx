export default function Hero() {
  return (
    <section className="relative p-20">
      <div className="animate-blob absolute size-72 rounded-full bg-purple-300 mix-blend-multiply blur-xl" />
      <h1 className="relative text-5xl">Create more</h1>
    </section>
  );
}
