// The app around a component. Its own entry runs out of sight, with a probe in the place of each page and of each piece
// of furniture. The component is then mounted through a portal at the probe nearest to where it belongs, and so has
// the app's providers and router, live and in their order.
import { load } from "../modules";
import { providersAbove, watchReadsOf } from "./contexts";
import { run } from "./run";

export const PLACE_OF_A_PAGE = "gridweave:page";

const probes = new Set<any>();
let react: { Backstage: any; Probe: any } | undefined;
let staged: { file: string; element: unknown; address: string } | undefined;

/** A probe for the file under check has the export's name after the file's. */
const isOwn = (file: string) => file.startsWith(`${run.workspace.modules[0].id}#`);
const place = () => [...probes].find((each) => each.props.file === staged?.file);
/** Only at its own place does a component outlast a change of page, if the app lets it. */
const holder = () =>
  staged && (isOwn(staged.file) || staged.address.split("?")[0] === location.pathname) ? place() : undefined;

export const noteNavigation = () => void place()?.forceUpdate();

function classes() {
  const { Component, Fragment, createContext, createElement } = load("react");
  const Backstage = createContext(false);
  class Probe extends Component {
    componentDidMount() {
      probes.add(this);
      if (holder() === this) this.forceUpdate();
    }
    componentWillUnmount() {
      probes.delete(this);
    }
    render() {
      const shown = holder() === this && createElement(Backstage.Provider, { value: false }, staged!.element);
      return createElement(
        Fragment,
        null,
        shown && load("react-dom").createPortal(shown, document.getElementById("root")),
        this.props.children,
      );
    }
  }
  return { Backstage, Probe };
}

export const backstage = (element: unknown) =>
  load("react").createElement((react ??= classes()).Backstage.Provider, { value: true }, element);

/** A component that is a probe backstage, and the real one anywhere else. */
export function probeFor(file: string, real: () => unknown): unknown {
  const { createElement, forwardRef, useContext } = load("react");
  const { Backstage, Probe } = (react ??= classes());
  return forwardRef((props: any, ref: unknown) => {
    // What the component under check would put around its children must not be missing from under them.
    const children = isOwn(file) || typeof props.children === "function" ? null : props.children;
    if (useContext(Backstage)) return createElement(Probe, { file }, children);
    const Real = real();
    return Real ? createElement(Real, ref ? { ...props, ref } : props) : null;
  });
}

/** The probe that belongs best, or else the one with the most providers above it. */
export function bestPlace(): { file: string; isRight: boolean } | undefined {
  const files = [...probes].map((each) => each.props.file);
  const own = `${run.workspace.modules[0].id}#${run.scenario.parts.at(-1)!.export}`;
  const right = [own, ...files.filter(isOwn), ...run.workspace.places, PLACE_OF_A_PAGE].find((each) =>
    files.includes(each),
  );
  const depth = (probe: any) => providersAbove(probe._reactInternals).length;
  const file = right ?? [...probes].sort((a, b) => depth(b) - depth(a))[0]?.props.file;
  return file && { file, isRight: Boolean(right) };
}

export function stageAt(file: string, element: unknown): void {
  staged = { file, element, address: location.pathname + location.search };
  watchReadsOf(providersAbove(holder()._reactInternals));
  holder().forceUpdate();
}

/** The component's address, if the app has taken its place away by going to another page. */
export const displacedFrom = () => (holder() ? undefined : staged?.address);

export const clearStage = () => void (staged = undefined);
