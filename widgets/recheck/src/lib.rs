//! The core's recheck for a browser. This only converts between texts and the core's types.

use proofpress_core::recheck::{self, Data, Element, Reader, Verdict};
use proofpress_core::value::Value;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen(js_namespace = ["String", "prototype", "toLowerCase"])]
extern "C" {
    #[wasm_bindgen(js_name = call)]
    fn lower(text: &str) -> String;
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen(js_namespace = ["String", "prototype", "toUpperCase"])]
extern "C" {
    #[wasm_bindgen(js_name = call)]
    fn upper(text: &str) -> String;
}

#[wasm_bindgen]
pub struct Recheck(recheck::Recheck);

#[wasm_bindgen]
impl Recheck {
    #[wasm_bindgen(constructor)]
    pub fn new(locale: &str) -> Result<Self, JsError> {
        #[cfg(target_arch = "wasm32")]
        proofpress_core::light::CASES.get_or_init(|| [lower, upper]);
        Ok(Self(recheck::Recheck::new(
            recheck::locale(locale).ok_or_else(damaged)?,
        )))
    }

    /// With no `text`, the verifier's data are damaged.
    pub fn add(&mut self, verifier: &str, is_program: bool, version: u32, text: Option<String>) {
        let text = text.filter(|_| version == recheck::VERSION);
        (self.0).add(
            verifier,
            is_program,
            text.and_then(|text| Data::read(&text)),
        );
    }

    /// Verdicts as JSON: for all the claims that `page` has read, or for `only` that one.
    pub fn judge(&self, page: Page, only: Option<usize>) -> String {
        let verdicts = self.0.judge(&page.0.finish(), only);
        Value::list(verdicts.iter().map(Verdict::to_value)).to_string()
    }

    /// The rows of the first claim that `page` has read, as JSON.
    pub fn rows(&self, page: Page, skip: usize, take: usize) -> String {
        let page = page.0.finish();
        let claim = page.claims.first().map(|claim| &claim.element);
        let rows = self
            .0
            .rows(claim.unwrap_or(&Element::default()), skip..skip + take);
        rows.to_string()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Page(Reader);

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `parts` is a tag, then each attribute's name and value, with a NUL between each two.
    pub fn start(&mut self, parts: &str) {
        let mut parts = parts.split('\0').map(String::from);
        self.0.start(Element {
            tag: parts.next().unwrap_or_default(),
            attributes: std::iter::from_fn(|| parts.next().zip(parts.next())).collect(),
            ..Element::default()
        });
    }

    pub fn text(&mut self, text: &str) {
        self.0.text(text);
    }

    pub fn end(&mut self) {
        self.0.end();
    }
}

fn damaged() -> JsError {
    JsError::new("the page and its script do not belong together")
}
