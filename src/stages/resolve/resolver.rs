//! Fills the holes of one document, in order.

use std::sync::Arc;

use super::account::Disclosed;
use super::citations::Citing;
use super::claim::Claim;
use super::claims::{Claims, NamesRead};
use super::figures::{self, Missed};
use super::fill::{Fill, Fills};
use super::filled::{Embed, Filled};
use super::passages::{BlockFormulas, Passages};
use super::{chart, drawn, embeds, spans, table};
use crate::common::marks;
use crate::stages::load::Policy;
use crate::stages::parse::{Block, Draft, Hole};
use proofpress_core::source::{Source, Span};
use proofpress_core::value::Values;

/// What the audit needs to know of a source file.
#[derive(Clone)]
pub struct Document {
    pub source: Arc<Source>,
    pub policy: Policy,
    pub folder: String,
    pub claims: Vec<Claim>,
    pub disclosed: Disclosed,
    pub passages: Passages,
    /// The typed figures that their formulas do not give.
    pub missed: Vec<Missed>,
    /// Heading ids that a layout took, and those given instead.
    pub displaced: Vec<(String, String)>,
    /// What a correction reads, which is kept apart from what pages read.
    pub own_reads: Values,
}

struct Resolver<'a, 'p> {
    claims: Claims<'a, 'p>,
    citing: Citing<'a>,
    fills: Fills,
    embeds: Vec<Embed>,
    blocks: Vec<BlockFormulas>,
    has_chart: bool,
}

/// A claim that fails is reported and left empty, so that the audit can still read the rest.
pub fn run(claims: Claims, draft: &Draft) -> (Document, Filled, NamesRead) {
    let mut resolver = Resolver {
        citing: Citing::new(&claims.scope, &draft.policy, &draft.cited),
        claims,
        fills: Fills::with_capacity(draft.holes.len()),
        embeds: Vec::new(),
        blocks: Vec::new(),
        has_chart: false,
    };
    resolver.claims.list.reserve_exact(draft.holes.len());
    for hole in &draft.holes {
        let fill = resolver.hole(hole);
        resolver.fills.push(fill.unwrap_or_default());
    }
    resolver.finish(draft)
}

impl Resolver<'_, '_> {
    fn hole(&mut self, hole: &Hole) -> Option<Fill> {
        let Self { claims, citing, .. } = self;
        match hole {
            Hole::Value(formula, setting) => claims.value(formula, *setting),
            Hole::Open(attributes, span) => Some(spans::open(claims, citing, attributes, span)),
            Hole::Close(at, setting) => Some(spans::close(&self.fills[*at], citing, *setting)),
            Hole::Citation(citation) => citing.citation(citation, claims.problems),
            Hole::Condition(formula) => claims.condition(formula),
            Hole::Written { html, text } => Some(Fill::new(html.clone(), text.clone())),
            Hole::Block(block, span) => {
                let mut noted = BlockFormulas::of(block, claims.list.len(), self.embeds.len());
                let html = self.block(block, span);
                noted.claims.end = self.claims.list.len();
                self.blocks.push(noted);
                html.map(Fill::block)
            }
        }
    }

    fn block(&mut self, block: &Block, span: &Span) -> Option<String> {
        let Self { claims, fills, .. } = self;
        let embed = match block {
            Block::Table(table) => {
                return table::draw(claims, &mut self.citing, fills, table, span);
            }
            Block::Chart(chart) => {
                let figure = chart::figure(claims, fills, chart)?;
                let is_first = !std::mem::replace(&mut self.has_chart, true);
                return Some([if is_first { chart::STYLESHEET } else { "" }, &figure].concat());
            }
            Block::Media(media) => embeds::media(claims, fills, media)?,
            Block::Posts { folder, limit } => Embed::Posts {
                folder: folder.clone(),
                limit: *limit,
            },
            Block::Widget {
                name,
                values,
                caption,
            } => embeds::widget(claims, fills, name, values, caption.as_deref())?,
        };
        self.embeds.push(embed);
        Some(marks::hole(self.embeds.len() - 1))
    }

    fn finish(self, draft: &Draft) -> (Document, Filled, NamesRead) {
        let Self {
            mut claims, fills, ..
        } = self;
        let scope = &claims.scope;
        for name in &draft.left_out {
            scope.definitions.needed_by(&name.expression);
        }
        // A claim that could not be read may have been the one to use a definition.
        if !claims.problems.has_errors() {
            claims.problems.extend(scope.definitions.unused());
        }
        let mut prose = (draft.prose).map(|text| fills.text(text), |html| fills.html(html));
        drawn::credit(&mut prose.body, &draft.folder, scope.site, scope.verified);
        let displaced = prose
            .headings
            .iter()
            .filter_map(|heading| Some((heading.displaced.clone()?, heading.id.clone())))
            .collect();
        claims.list.shrink_to_fit();
        let filled = Filled {
            prose,
            embeds: self.embeds,
            cited: self.citing.into_keys(),
            spooled: None,
        };
        let passages = Passages::of(&filled, &self.blocks);
        let missed = figures::judge(
            &claims.pending,
            &mut claims.list,
            &passages,
            &draft.policy,
            claims.problems,
        );
        let document = Document {
            source: draft.source.clone(),
            policy: draft.policy.clone(),
            folder: draft.folder.clone(),
            claims: claims.list,
            disclosed: claims.disclosed,
            passages,
            missed,
            displaced,
            own_reads: Values::new(),
        };
        (document, filled, claims.reads)
    }
}
