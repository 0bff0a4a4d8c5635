// next/dynamic.
import { type ComponentType, Suspense, lazy } from "react";

export default function dynamic(load: () => Promise<any>, { loading: Loading }: { loading?: ComponentType } = {}) {
  const Loaded = lazy<ComponentType>(() => load().then((found) => ({ default: found.default ?? found })));
  return (props: object) => (
    <Suspense fallback={Loading && <Loading />}>
      <Loaded {...props} />
    </Suspense>
  );
}
