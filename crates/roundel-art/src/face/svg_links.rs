//! Which elements of an SVG file each element brings with it: those that it uses, or is clipped, masked or painted by.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Element, PseudoClass, Rule, StyleSheet};

pub(super) struct Links<'a> {
    ids: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// Those that hold a link.
    pub(super) rules: Vec<Rule<'a>>,
}

impl<'a> Links<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        let (mut ids, mut sheet) = (HashMap::<_, Vec<_>>::new(), StyleSheet::new());
        for node in document.descendants() {
            if let Some(id) = node.attribute("id") {
                ids.entry(id).or_default().push(node);
            }
            if node.has_tag_name("style") {
                sheet.parse_more(node.text().unwrap_or_default());
            }
        }
        sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| declaration.value.contains("url(")));
        Self { ids, rules: sheet.rules }
    }

    pub(super) fn of(&self, node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
        let rules = self.rules.iter().filter(move |rule| node.is_element() && rule.selector.matches(&Styled(node)));
        let styles = rules.flat_map(|rule| &rule.declarations).map(|declaration| declaration.value);
        let values = node.attributes().map(|attribute| attribute.value()).chain(styles);
        let urls = values.flat_map(|value| value.split("url(").skip(1)).filter_map(|rest| rest.split(')').next());
        let hrefs = node.attributes().filter(move |attribute| attribute.name() == "href" && !node.has_tag_name("a"));
        let links = urls.chain(hrefs.map(|href| href.value()));
        let ids = links.map(|link| link.trim_matches(|letter: char| letter.is_whitespace() || "#'\"".contains(letter)));
        // Of several elements with one id, the renderer takes the first or the last.
        let targets = ids.filter_map(|id| self.ids.get(id));
        targets.flat_map(|nodes| nodes.iter().take(1).chain(nodes[1..].last())).copied()
    }
}

struct Styled<'a>(Node<'a, 'a>);

impl Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
