// A transition only delays what a person sees, and a board can have thousands. None runs until the code waits for one.

const sheet = new CSSStyleSheet();

export function skipTransitions(): void {
  sheet.replaceSync("*,::before,::after{transition:none!important}");
  document.adoptedStyleSheets.push(sheet);
}

export function allowTransitions(): void {
  if (!sheet.disabled) sheet.disabled = true;
}
