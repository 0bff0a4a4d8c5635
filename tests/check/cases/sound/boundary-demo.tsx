import React, { Component, Suspense, lazy, useState } from "react";
class Boundary extends Component<{ children: React.ReactNode }, { error: Error | null }> {
  state = { error: null as Error | null };
  static getDerivedStateFromError(error: Error) {
    return { error };
  }
  render() {
    return this.state.error ? (
      <div role="alert">
        {this.state.error.message} <button onClick={() => this.setState({ error: null })}>Try again</button>
      </div>
    ) : (
      this.props.children
    );
  }
}
function Bomb() {
  const [armed, setArmed] = useState(false);
  if (armed) throw new Error("The widget failed");
  return <button onClick={() => setArmed(true)}>Simulate a crash</button>;
}
const Slow = lazy(
  () => new Promise<{ default: React.ComponentType }>((r) => setTimeout(() => r({ default: Bomb }), 1500)),
);
export default function Demo() {
  return (
    <Boundary>
      <Suspense fallback={<div className="h-6 w-40 animate-pulse rounded bg-gray-200" />}>
        <Slow />
      </Suspense>
    </Boundary>
  );
}
