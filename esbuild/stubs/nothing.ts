// next/head and next/script, which show nothing in the page.
export default function Nothing() {
  return null;
}
