// The interface between a widget's script and the runtime in templates/assets/widgets.js.

/**
 * Brings one figure to life. `element` is an empty block that takes the still picture's place
 * once this returns, or once its promise resolves.
 */
type Mount = (element: HTMLElement, values: any, wasm?: Uint8Array<ArrayBuffer>) => any;

interface Proofpress {
  /** Registers the function that mounts every figure of the widget `name`. */
  widget(name: string, mount: Mount): void;
  /** Supplies the WebAssembly that the widget `name` is mounted with. */
  wasm(name: string, base64: string): void;
}

declare var proofpress: Proofpress;
