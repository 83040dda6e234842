// The test puts wasm-bindgen's glue before this, and its module beside it.
/* global wasm_bindgen */
proofpress.widget("judge", async (element, { board }, wasm) => {
  await wasm_bindgen({ module_or_path: wasm });
  element.textContent = `J is ${wasm_bindgen.Board.parse(board).j}`;
});
