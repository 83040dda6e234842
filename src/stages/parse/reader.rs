//! Reads the parts of one document, and collects their holes.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::conditions::Cut;
use super::directives;
use super::lift::{LiftKind, Lifted};
use super::markdown::{self, Markdown};
use super::numbering::Numbering;
use super::passage::Passage;
use super::vanished::Fate;
use super::{Attribute, Draft, Heading, Hole, Prose, Setting, attributes};
use crate::common::document::DocumentId;
use crate::common::marks::{self, Zone};
use crate::stages::load::{Policy, Works};
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::{Formula, Let};
use proofpress_core::source::{Source, Span};
use proofpress_core::value::is_name_char;
use proofpress_markup::tex::Macros;
use proofpress_markup::tree::Text;

pub struct Reader<'a> {
    pub(super) document: DocumentId,
    pub(super) policy: &'a Policy,
    pub problems: &'a mut Problems,
    pub(super) holes: Vec<Hole>,
    pub(super) numbering: Numbering,
    /// Those that its formulas have defined so far.
    pub(super) macros: Option<Macros<'static>>,
    pub(super) works: Option<&'a Works>,
    /// The site's and the page's.
    definitions: [&'a [Let]; 2],
    /// Each key, and where it is cited. A text's spans become holes before its citations do.
    cited: Vec<(usize, String)>,
    /// The definitions that are named only in what the page leaves out.
    left_out: Vec<Formula>,
    /// The folder that its links start from, and those that hold a page for each row.
    pub(super) folders: (&'a str, &'a [String]),
}

impl<'a> Reader<'a> {
    pub fn new(document: DocumentId, policy: &'a Policy, problems: &'a mut Problems) -> Self {
        Self {
            document,
            policy,
            problems,
            holes: Vec::new(),
            numbering: Numbering::default(),
            macros: None,
            works: None,
            definitions: [&[], &[]],
            cited: Vec::new(),
            left_out: Vec::new(),
            folders: ("", &[]),
        }
    }

    /// Lets `@key` cite these works.
    pub(super) fn citing(self, works: &'a Works) -> Self {
        Self {
            works: Some(works),
            ..self
        }
    }

    /// Lets `{{ name }}` be a value in a formula too.
    pub(super) fn defining(self, site: &'a [Let], page: &'a [Let]) -> Self {
        Self {
            definitions: [site, page],
            ..self
        }
    }

    /// Lets its links, which start from `folder`, lead to the pages of rows.
    pub(super) fn linking(self, folder: &'a str, of_rows: &'a [String]) -> Self {
        Self {
            folders: (folder, of_rows),
            ..self
        }
    }

    pub(super) fn defines(&self, name: &str) -> bool {
        let mut all = self.definitions.into_iter().flatten();
        all.any(|definition| definition.name == name)
    }

    /// Text that may hold claims but is not Markdown, such as a title.
    pub fn plain(&mut self, text: Option<&Text>) -> Option<String> {
        let Text { text, span } = text?;
        let mut passage = Passage::new(text, span, &[], Vec::new(), |_| Vec::new());
        // Most titles need no marks, and layouts can then compare and cut them freely.
        if passage.lifted.lifts.is_empty()
            && passage.strays.is_empty()
            && !proofpress_core::numerals::any_in(text)
        {
            return Some(text.trim().replace("\\{", "{"));
        }
        let lifted = passage.lifted.text.trim().replace("\\{", "{");
        let out = self.claims(&mut passage, &lifted, 0, Setting::Text, 0);
        passage.close(self.policy, self.problems);
        Some(out + marks::NOWHERE)
    }

    /// Plain text that is prose, and so gets smart punctuation.
    pub fn title(&mut self, text: Option<&Text>) -> Option<String> {
        let plain = self.plain(text)?;
        Some(if self.policy.smart_punctuation {
            super::punctuation::smarten(&plain)
        } else {
            plain
        })
    }

    /// Markdown without the paragraph round it, such as a caption.
    pub fn inline(&mut self, text: &Text) -> String {
        let passage = self.passage(&text.text, &text.span, &[]);
        let (html, _) = Markdown::new(self, passage, None).run(&HashSet::new());
        let paragraph = html
            .trim_end()
            .strip_prefix("<p>")
            .and_then(|rest| rest.strip_suffix("</p>"))
            .filter(|inner| !inner.contains("<p>"));
        [paragraph.unwrap_or(&html), marks::NOWHERE].concat()
    }

    /// A mistake as it was printed, in which nothing is a claim.
    pub fn quotation(&mut self, text: &Text) -> String {
        marks::wrap(
            Zone::Quoted,
            &proofpress_markup::html::escape(text.text.trim()),
        )
    }

    /// A whole Markdown text. Its ids start with `prefix`, and avoid those that are `taken`.
    pub fn body(
        &mut self,
        span: &Span,
        cuts: &[Cut],
        prefix: &str,
        taken: &HashSet<&str>,
    ) -> (String, Vec<Heading>) {
        self.numbering.prefix = prefix.into();
        let dropped = cuts.iter().map(|cut| &span.text()[cut.range.clone()]);
        let words = dropped.flat_map(|text| text.split(|c| !is_name_char(c)));
        let names: BTreeSet<&str> = words.filter(|word| self.defines(word)).collect();
        self.left_out = names.into_iter().flat_map(Formula::of_name).collect();
        let passage = self.passage(span.text(), span, cuts);
        let markdown = Markdown::new(self, passage, Some(prefix));
        let (html, headings) = match span.source.path.ends_with(".html") {
            true => (markdown.run_html(), Vec::new()),
            false => markdown.run(taken),
        };
        (html + marks::NOWHERE, headings)
    }

    pub fn finish(mut self, source: &Arc<Source>, prose: Prose) -> Draft {
        self.write_references();
        self.cited.sort();
        Draft {
            source: source.clone(),
            policy: self.policy.clone(),
            folder: self.folders.0.into(),
            left_out: self.left_out,
            holes: self.holes,
            cited: self.cited.into_iter().map(|(_, key)| key).collect(),
            prose,
        }
    }

    pub(super) fn hole(&mut self, hole: Hole) -> String {
        match &hole {
            _ if self.policy.citations.is_none() => {}
            Hole::Citation(citation) => self
                .cited
                .push((citation.span.range.start, citation.key.clone())),
            Hole::Open(attributes, _) => self.cited.extend(
                attributes
                    .iter()
                    .filter_map(Attribute::cited)
                    .map(|cited| (cited.key.span.range.start, cited.key.text.clone())),
            ),
            _ => {}
        }
        self.holes.push(hole);
        marks::hole(self.holes.len() - 1)
    }

    /// Marks `part`, which starts at `offset` in the original, with its place and turns its lifts into holes.
    /// `element` tells the enclosing elements apart.
    pub(super) fn claims(
        &mut self,
        passage: &mut Passage,
        part: &str,
        offset: usize,
        setting: Setting,
        element: usize,
    ) -> String {
        let base = passage.span.range.start;
        let mut out = String::with_capacity(part.len() + 40);
        marks::push_at(&mut out, self.document, base + offset);
        let Passage {
            lifted,
            span,
            open,
            cuts,
            fates,
            ..
        } = passage;
        lifted.expand(part, &mut out, |index, out| {
            let lift = &lifted.lifts[index];
            let first = self.holes.len();
            match &lift.kind {
                LiftKind::Value => out.push_str(&self.value(lifted, span, index, setting)),
                LiftKind::Cut(at) => {
                    let condition = cuts[*at].condition.clone().map(Box::new);
                    out.extend(condition.map(|formula| self.hole(Hole::Condition(formula))));
                }
                LiftKind::Open(block) => {
                    let place = span.part(block.clone());
                    let parsed = attributes::parse(&unquoted(&lifted.original[block.clone()], &place), &place);
                    let attributes = self.problems.take(parsed).unwrap_or_default();
                    open.push((index, self.holes.len(), element));
                    out.push_str(&self.hole(Hole::Open(attributes, span.part(lift.range.start..block.end))));
                }
                LiftKind::Close => {
                    let ends = |&mut (opener, ..): &mut (usize, usize, usize)| matches!(&lifted.lifts[opener].kind, LiftKind::Open(block) if block.end == lift.range.end);
                    let opened = open.pop_if(ends);
                    if opened.is_none_or(|(.., began)| began != element) {
                        let error = span.part(lift.range.clone()).error("this span crosses the edge of emphasis, a link, a cell or a block");
                        self.problems.push(error.hint("put its `[` and `]` on the same side"));
                    }
                    out.extend(opened.map(|(_, hole, _)| self.hole(Hole::Close(hole, setting))));
                }
            }
            fates[index] = Fate::of(first..self.holes.len());
            marks::push_at(out, self.document, base + lift.range.end);
        });
        out
    }

    /// The hole for a lifted value; nothing if it cannot be read.
    pub(super) fn value(
        &mut self,
        lifted: &Lifted,
        span: &Span,
        index: usize,
        setting: Setting,
    ) -> String {
        let range = lifted.lifts[index].range.start + 2..lifted.lifts[index].range.end - 2;
        let place = span.part(range.clone());
        let formula = attributes::claim(&unquoted(&lifted.original[range], &place), place);
        self.problems
            .take(formula)
            .map(|formula| self.hole(Hole::Value(Box::new(formula), setting)))
            .unwrap_or_default()
    }

    fn passage<'p>(&self, text: &'p str, span: &'p Span, cuts: &'p [Cut]) -> Passage<'p> {
        let directives = directives::find(text, self.policy);
        Passage::new(text, span, cuts, directives, |text| {
            markdown::verbatim_ranges(text, self.policy)
        })
    }
}

/// Blanks the `>` that a block quote puts at the start of each continued line.
pub(super) fn unquoted<'t>(text: &'t str, place: &Span) -> std::borrow::Cow<'t, str> {
    if !text.contains('\n') {
        return text.into();
    }
    let first = &place.source.text[place.source.line_at(place.range.start).1];
    let depth = first
        .chars()
        .take_while(|c| matches!(c, '>' | ' '))
        .filter(|&c| c == '>')
        .count();
    let blank = |(at, line): (usize, &str)| {
        if at > 0 && line.trim_start().starts_with('>') {
            line.replacen('>', " ", depth)
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n')
        .enumerate()
        .map(blank)
        .collect::<String>()
        .into()
}
