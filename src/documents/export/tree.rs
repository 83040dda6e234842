//! A finished page as a tree of elements.

use proofpress_markup::html::escape;
use proofpress_markup::scan::{self, Context, Tag, Visitor};

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub is_block: bool,
    /// No reader sees it.
    pub is_hidden: bool,
}

pub enum Node {
    Element(Element),
    Text(String),
}

/// The elements that are open, outermost first.
struct Open(Vec<Element>);

impl Element {
    pub fn parse(html: &str) -> Self {
        let mut open = Open(vec![Self::default()]);
        scan::scan(html, &mut open);
        open.0.swap_remove(0)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| &**value)
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.get("class")
            .is_some_and(|all| all.split(' ').any(|one| one == class))
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The outermost elements within this one that pass the test.
    pub fn find<'a>(&'a self, test: &dyn Fn(&Element) -> bool) -> Vec<&'a Element> {
        let within = |element: &'a Element| {
            if test(element) {
                vec![element]
            } else {
                element.find(test)
            }
        };
        self.elements().flat_map(within).collect()
    }

    pub fn text(&self) -> String {
        let text = |node: &Node| match node {
            Node::Element(element) => element.text(),
            Node::Text(text) => text.clone(),
        };
        self.children.iter().map(text).collect()
    }

    /// What it holds as XML, without the HTML that a formula or a drawing may hold.
    pub fn inner_xml(&self) -> String {
        let xml = |node: &Node| match node {
            Node::Text(text) => escape(text),
            Node::Element(element) if ["a", "data", "span"].contains(&&*element.name) => {
                element.inner_xml()
            }
            Node::Element(element) => element.xml(),
        };
        self.children.iter().map(xml).collect()
    }

    pub fn xml(&self) -> String {
        let attribute = |(key, value): &(String, String)| {
            // HTML forgets the case of a name, and XML minds it.
            let cased = ["viewBox", "preserveAspectRatio"]
                .into_iter()
                .find(|it| it.eq_ignore_ascii_case(key));
            format!(" {}=\"{}\"", cased.unwrap_or(key), escape(value))
        };
        let attributes = self
            .attributes
            .iter()
            .filter(|(key, _)| !key.starts_with("data-"));
        format!(
            "<{0}{1}>{2}</{0}>",
            self.name,
            attributes.map(attribute).collect::<String>(),
            self.inner_xml()
        )
    }
}

impl Visitor for Open {
    fn start(&mut self, tag: &Tag, context: Context) {
        self.0.push(Element {
            name: tag.name.clone(),
            attributes: tag
                .attributes
                .iter()
                .map(|it| (it.name.clone(), it.value.clone()))
                .collect(),
            children: Vec::new(),
            is_block: context.block,
            is_hidden: context.hidden || context.unseen,
        });
    }

    fn end(&mut self, _: Context) {
        let ended = self.0.pop().map(Node::Element);
        self.0
            .last_mut()
            .into_iter()
            .zip(ended)
            .for_each(|(parent, ended)| parent.children.push(ended));
    }

    fn text(&mut self, text: &str, _: usize, _: Context) {
        self.0
            .last_mut()
            .into_iter()
            .for_each(|parent| parent.children.push(Node::Text(text.into())));
    }
}
