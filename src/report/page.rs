//! A page, built from top to bottom, that needs no other file and runs no script.

use std::fmt::{self, Display};

const STYLE: &str = include_str!("../../assets/page.css");

/// Markup, in which any user's text is already escaped.
#[derive(Clone, Debug, Default)]
pub struct Html(pub String);

impl Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Html {
    pub fn add(&mut self, markup: impl Display) {
        self.0 += &markup.to_string();
    }

    /// A picture under its title.
    pub fn figure(title: &str, picture: impl Display) -> Self {
        Self(format!("<figure><figcaption>{}</figcaption>{picture}</figure>\n", escape(title)))
    }
}

/// Text that stays text between tags and inside quoted attributes.
pub fn escape(text: &str) -> String {
    let marks = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    let printable = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    marks.into_iter().fold(printable, |text, (mark, entity)| text.replace(mark, entity))
}

/// Three significant figures or a whole number, and a dash for what could not be measured.
pub fn number(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "–".into(),
        ..1e-12 => "0".into(),
        size => {
            let decimals = (2.0 - libm::log10(size * 1.0005).floor()).max(0.0) as usize;
            format!("{value:.decimals$}")
        }
    }
}

/// The first column is set left, and the others right.
pub struct Table(Html);

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(Html(format!("<thead>{}</thead><tbody>\n", cells("th", headings))))
    }

    pub fn row(&mut self, row: impl IntoIterator<Item = impl AsRef<str>>) {
        self.0.add(cells("td", row));
    }
}

fn cells(tag: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cells: String = texts.into_iter().map(|text| format!("<{tag}>{}</{tag}>", escape(text.as_ref()))).collect();
    format!("<tr>{cells}</tr>\n")
}

pub struct Page {
    title: String,
    body: Html,
}

impl Page {
    pub fn new(title: &str) -> Self {
        Self { title: escape(title), body: Html::default() }
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.markup(format_args!("<h2>{}</h2>\n", escape(text)))
    }

    pub fn subheading(&mut self, text: &str) -> &mut Self {
        self.markup(format_args!("<h3>{}</h3>\n", escape(text)))
    }

    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.markup(format_args!("<p>{}</p>\n", escape(text)))
    }

    /// A paragraph in small print.
    pub fn note(&mut self, text: &str) -> &mut Self {
        self.markup(format_args!("<p class=\"note\">{}</p>\n", escape(text)))
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        let items: String = items.into_iter().map(|item| format!("<li>{}</li>\n", escape(item.as_ref()))).collect();
        self.markup(format_args!("<ul>{items}</ul>\n"))
    }

    pub fn table(&mut self, table: Table) -> &mut Self {
        self.markup(format_args!("<div class=\"scroll\"><table>{}</tbody></table></div>\n", table.0))
    }

    /// Charts in rows, each at least `width_px` wide: 320 gives three to a row, and 480 two.
    pub fn figures(&mut self, width_px: u32, figures: impl IntoIterator<Item = Html>) -> &mut Self {
        let figures: String = figures.into_iter().map(|figure| figure.0).collect();
        self.markup(format_args!("<div class=\"figures\" style=\"--width:{width_px}px\">\n{figures}</div>\n"))
    }

    /// Anything else. It is not escaped.
    pub fn markup(&mut self, markup: impl Display) -> &mut Self {
        self.body.add(markup);
        self
    }

    /// The text of its file.
    pub fn finish(&self) -> String {
        let Self { title, body } = self;
        format!(
            "<!DOCTYPE html>\n<html lang=\"en-GB\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
             <body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
        )
    }
}
