const quotes = [
  { by: 'Ana', text: 'It's the best tool we have used' },
];
export default function Quotes() { return <div>{quotes.map((q) => <p key={q.by}>{q.text}</p>)}</div>; }
