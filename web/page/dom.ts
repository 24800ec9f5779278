// The few ways in which the page is changed. Text only ever goes in as text.

export function byId<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks ${id}`);
  return found;
}

export function onClick(id: string, act: () => void): HTMLButtonElement {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", act);
  return button;
}

export function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** The library names options in backticks, which mean nothing here. */
export function sentence(text: string): string {
  const plain = text.replaceAll("`", "");
  const opened = /^[a-z]+\d/.test(plain) ? plain : plain.charAt(0).toUpperCase() + plain.slice(1);
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}

/** With no text, it takes the last complaint away. */
export function complain(text = ""): void {
  byId("complaint", HTMLElement).textContent = text && sentence(text);
}

/** Digits in groups of three, which are copied as one number. */
export function digits(count: string): HTMLElement {
  const groups = count.split(/(?=(?:\d{3})+$)/).map((group) => element("span", group));
  const number = element("span", ...groups);
  number.className = "digits";
  return number;
}

/** A figure such as 1.3267e13, to three digits. */
export function rounded(figure: string): (Node | string)[] {
  const [mantissa = "", power] = figure.split("e");
  const lead = Number(Number(mantissa).toPrecision(3));
  return power === undefined ? [String(lead)] : [`${lead} × 10`, element("sup", power)];
}

/** An image cannot run or load anything, whatever its SVG holds. */
export function showPicture(image: HTMLImageElement, svg?: string): void {
  URL.revokeObjectURL(image.src);
  image.hidden = svg === undefined;
  if (svg === undefined) image.removeAttribute("src");
  else image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(new Blob([content])), name];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e6);
}
