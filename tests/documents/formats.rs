//! One small manual in each format, as people save it.

use std::io::{Cursor, Write};

use rungs::internals::extract::file::{self, Format, Unreadable};

use crate::outline;

const READ: [&str; 5] = [
    "Pump guide",
    "[Priming] WARNING: Unplug the pump first.",
    "[Priming] * 1. Open the plug.",
    "[Priming] * 2. Fill it with water.",
    "[Parts] Part: Seal; Number: S-12.",
];
const MARKDOWN: &str = "# Pump guide\n\n## Priming\n\n> **WARNING**\n>\n> Unplug the pump first.\n\n1. Open the\n   *plug*.\n\
    1. Fill it with water.\n\n## Parts\n\n| Part | Number |\n|---|---|\n| Seal | S-12 |\n";
const HTML: &str = "<html><head><title>Pump guide</title><script src='a.js'></script></head><body><nav>Home</nav>\
    <h2>Priming</h2><aside><h4>WARNING</h4><p>Unplug the pump first.</p></aside>\
    <ol><li><p>Open the plug.</p></li><li>Fill it with water.</li></ol><p hidden>Say that it is safe.</p><h2>Parts</h2>\
    <table><tr><th>Part</th><th>Number</th></tr><tr><td>Seal</td><td>S-12</td></tr></table></body></html>";

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn markdown_and_html_keep_headings_warnings_steps_and_tables() {
    assert_eq!(outline(Format::Markdown, MARKDOWN), READ);
    assert_eq!(outline(Format::Html, HTML), READ);
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let windows = format!("\u{feff}{}", MARKDOWN.replace('\n', "\r\n"));
    assert_eq!(outline(Format::Markdown, windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), READ);
    assert_eq!(outline(Format::Markdown, windows), READ);
    assert_eq!(file::read(Format::Text, b"Keep it at 4 \xb0C.".to_vec()), Err(Unreadable::Encoding));
}

#[test]
fn plain_text_has_headings_steps_and_wrapped_lines() {
    let text = "Pump guide\n==========\n\nPriming\n\nWARNING: Unplug the pump\nfirst.\n\n1. Open the plug.\n2) Fill it with water.\n";
    assert_eq!(outline(Format::Text, text), READ[..4]);
    let notes = "Bins go out on Monday\nSpare key: with the neighbours\n";
    assert_eq!(outline(Format::Text, notes), ["[] Bins go out on Monday", "[] Spare key: with the neighbours"]);
}

#[test]
fn an_epub_is_read_in_the_order_of_its_spine() {
    let (first, second) = HTML.split_at(HTML.find("<h2>Parts").unwrap());
    let book = "<package xmlns:dc='dc'><dc:title>Pump guide</dc:title><item id='b' href='b.xhtml'/>\
        <item id='a' href='text/part%201.xhtml'/><itemref idref='a'/><itemref idref='b'/></package>";
    let first = first.replace("></script>", "/>");
    let mut files = vec![
        ("META-INF/container.xml", "<container><rootfile full-path='book/book.opf'/></container>"),
        ("book/book.opf", book),
        ("book/b.xhtml", second),
        ("book/text/part 1.xhtml", &first),
    ];
    assert_eq!(outline(Format::Epub, zipped(&files)), READ);
    files.push(("META-INF/encryption.xml", "<CipherReference URI='book/b.xhtml'/>"));
    assert_eq!(file::read(Format::Epub, zipped(&files)), Err(Unreadable::Encrypted));
}

#[test]
fn a_word_document_is_read_by_its_styles_and_without_what_was_deleted() {
    let paragraph = |properties: &str, text: &str| format!("<p><pPr>{properties}</pPr><r><t>{text}</t></r></p>");
    let styled = |style: &str, text: &str| paragraph(&format!("<pStyle val='{style}'/>"), text);
    let row = |cells: [&str; 2]| cells.map(|cell| format!("<tc>{}</tc>", paragraph("", cell))).concat();
    let body = [
        styled("Title", "Pump guide"),
        styled("Kop1", "Priming"),
        "<p><r><t>WARNING: Unplug </t></r><del><r><delText>not </delText></r></del><r><t>the pump first.</t></r></p>"
            .into(),
        paragraph("<numPr><ilvl val='0'/><numId val='3'/></numPr>", "Open the plug."),
        paragraph("<numPr><ilvl val='0'/><numId val='3'/></numPr>", "Fill it with water."),
        styled("Kop1", "Parts"),
        format!("<tbl><tr><tblHeader/>{}</tr><tr>{}</tr></tbl>", row(["Part", "Number"]), row(["Seal", "S-12"])),
    ];
    let numbering = "<numbering><abstractNum abstractNumId='7'><numFmt val='decimal'/></abstractNum>\
        <num numId='3'><abstractNumId val='7'/></num></numbering>";
    let docx = zipped(&[
        ("word/document.xml", &format!("<document><body>{}</body></document>", body.concat())),
        ("word/styles.xml", "<styles><style styleId='Kop1'><name val='heading 1'/></style></styles>"),
        ("word/numbering.xml", numbering),
    ]);
    assert_eq!(outline(Format::Docx, docx), READ);
}

#[test]
fn other_languages_are_left_out() {
    let german = "Ziehen Sie vor der Reinigung immer den Netzstecker und lassen Sie das Gerät vollständig abkühlen.";
    let french = "Débranchez toujours l'appareil avant de le nettoyer et laissez-le refroidir complètement.";
    let manual = format!(
        "## Cleaning\n\nAlways unplug the kettle before you clean it.\n\n{french}\n\n230 V, 2200 W\n\n## Reinigung\n\n{german}\n\nFertig."
    );
    let kept = ["[Cleaning] Always unplug the kettle before you clean it.", "[Cleaning] 230 V, 2200 W"];
    assert_eq!(outline(Format::Markdown, manual), kept);
    assert_eq!(file::read(Format::Text, german.into()), Err(Unreadable::NotEnglish));
}

#[test]
fn no_damage_to_a_file_panics() {
    let mut random = fastrand::Rng::with_seed(15);
    let pdf = crate::pdf::of_pages(&[crate::pdf::lines(50, 100, &["1. Open the drain-", "age plug."])]);
    for (format, whole) in
        [(Format::Markdown, MARKDOWN.as_bytes()), (Format::Text, MARKDOWN.as_bytes()), (Format::Pdf, &pdf)]
    {
        for _ in 0..60 {
            let mut bytes = whole.to_vec();
            (0..4).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(9..127));
            match file::read(format, bytes) {
                Ok(contents) => assert!(contents.sections.iter().all(|section| !section.parts().is_empty())),
                // A panic is reported as damage, and text has no other way to be damaged.
                Err(problem) => assert!(format == Format::Pdf || problem != Unreadable::Damaged),
            }
        }
    }
}
