//! Reads HTML as a reader meets it: text, with the elements that it stands in.

mod elements;
mod plain;
mod tag;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, Tokenizer};

pub use elements::{Context, is_block};
pub use tag::{Attribute, Tag};

use elements::Elements;

pub trait Visitor {
    /// The context is that of the element's own content.
    fn start(&mut self, tag: &Tag, context: Context);
    /// The innermost open element has ended. Every start has one end.
    fn end(&mut self, context: Context);
    /// Text with its character references read; `offset` is at or before its start.
    fn text(&mut self, text: &str, offset: usize, context: Context);
    /// A comment, or anything else that no reader sees.
    fn unseen(&mut self, _text: &str) {}
}

/// The visitor is `dyn` because the tokeniser is very large, and would be compiled again for each.
pub fn scan(html: &str, visitor: &mut dyn Visitor) {
    let mut elements = Elements::default();
    let done = plain::scan(html, &mut elements, visitor);
    tokenise(html, done..html.len(), &mut elements, visitor);
    elements.close_to(0, visitor);
}

/// The visible text of a fragment, marks included, with its spacing made plain.
pub fn text_of(html: &str) -> String {
    struct Collector(String);
    impl Visitor for Collector {
        fn start(&mut self, _: &Tag, context: Context) {
            self.end(context);
        }
        fn end(&mut self, context: Context) {
            self.0.extend(context.block.then_some(' '));
        }
        fn text(&mut self, text: &str, _: usize, context: Context) {
            self.0.push_str(if context.unseen { "" } else { text });
        }
    }
    let mut collector = Collector(String::new());
    scan(html, &mut collector);
    collapse(&collector.0)
}

/// Text with each run of spaces and line ends as one space, as a browser shows it.
pub fn collapse(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Spares the tokeniser the search for parse errors, which a browser forgives too.
struct Tolerant<E>(E);

impl<E: Emitter> ForwardingEmitter for Tolerant<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Self::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }
}

fn tokenise(
    html: &str,
    part: std::ops::Range<usize>,
    elements: &mut Elements,
    visitor: &mut dyn Visitor,
) {
    let mut tag = Tag::default();
    let (base, outermost) = (part.start, !elements.is_in("noscript"));
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let (start, end) = (base + span.start, base + span.end);
        // Most tokens are just as they were typed, and comparing is quicker than validating.
        let utf8 = |bytes: &[u8]| {
            html.get(..end)
                .and_then(|before| before.get(end.checked_sub(bytes.len())?..))
                .filter(|typed| typed.as_bytes() == bytes)
        };
        let utf8 =
            |bytes| utf8(bytes).unwrap_or_else(|| std::str::from_utf8(bytes).unwrap_or("\u{FFFD}"));
        match event {
            CallbackEvent::OpenStartTag { name } => tag.begin(utf8(name), start),
            CallbackEvent::AttributeName { name } => tag.add(utf8(name), html, start),
            CallbackEvent::AttributeValue { value } => tag.assign(utf8(value)),
            CallbackEvent::CloseStartTag { self_closing } => {
                tag.end = end.saturating_sub(1 + usize::from(self_closing));
                tag.range.end = end;
                elements.open(&tag, self_closing, visitor);
            }
            CallbackEvent::EndTag { name } => elements.close(utf8(name), visitor),
            // The tokeniser takes this for plain text, but a reader without scripts sees its elements.
            CallbackEvent::String { .. }
                if elements.is_in("noscript") && outermost && html.get(start..end).is_some() =>
            {
                tokenise(html, start..end, elements, visitor);
            }
            CallbackEvent::String { value } => visitor.text(utf8(value), start, elements.context()),
            CallbackEvent::Comment { value }
            | CallbackEvent::ProcessingInstruction { data: value, .. } => {
                visitor.unseen(utf8(value))
            }
            _ => {}
        }
        None::<std::convert::Infallible>
    });
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(&html[part], Tolerant(emitter)).finish();
}
