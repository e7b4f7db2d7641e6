//! Places in an experiment file, for errors to point at.

use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::Error;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Where something was written. The default stands for the command line.
#[derive(Clone, Debug, Default)]
pub struct Place(pub Option<(Arc<Source>, Range<usize>)>);

impl Place {
    /// Adds this place to `error`, unless the error already has one.
    pub fn blame(&self, error: Error) -> Error {
        let Some((source, span)) = &self.0 else { return error };
        error.edit(|error| {
            error.place.get_or_insert_with(|| source.excerpt(span));
            error.offset.get_or_insert(span.start);
        })
    }

    pub fn refuse(&self, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        self.blame(Error::input(cause).with_fix(fix))
    }
}

impl Source {
    fn excerpt(&self, span: &Range<usize>) -> String {
        let start = self.text.floor_char_boundary(span.start);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        let end = self.text.floor_char_boundary(span.end.clamp(start, line_end));
        let snippet = Snippet::source(&self.text)
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(start..end));
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        excerpt.trim_end().to_owned()
    }
}
