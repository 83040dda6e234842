// Its module, which the test writes, is cut short.
proofpress.widget("damaged", (_element, _values, wasm) => WebAssembly.instantiate(wasm));
