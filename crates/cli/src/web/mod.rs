//! Files of `web/` and some data, joined into one page that needs nothing else.

mod pack;

use serde::Serialize;

pub(crate) use pack::Packed;

pub(crate) struct Page {
    /// It has a line each for a style sheet, a module and an empty script of JSON.
    pub(crate) html: &'static str,
    pub(crate) css: &'static str,
    /// Each after the modules that it imports.
    pub(crate) modules: &'static [&'static str],
}

impl Page {
    pub(crate) fn render(&self, data: &impl Serialize) -> String {
        let lines = self.modules.iter().flat_map(|module| module.lines());
        let script =
            lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
        // Without a `<`, no name can end the element that holds the data.
        let data =
            serde_json::to_string(data).expect("a page has plain data").replace('<', r"\u003c");
        let fill = |line: &str| match line.trim_start() {
            it if it.starts_with(r#"<link rel="stylesheet""#) => {
                format!("<style>\n{}</style>\n", self.css)
            }
            it if it.starts_with(r#"<script type="module""#) => {
                format!("<script type=\"module\">\n{script}\n</script>\n")
            }
            it if it.contains(JSON) => line.replace(JSON, &format!("{JSON}{data}")),
            _ => line.into(),
        };
        self.html.split_inclusive('\n').map(fill).collect()
    }
}

const JSON: &str = r#"type="application/json">"#;
