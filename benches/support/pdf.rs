//! Writes small PDFs in Helvetica, with each line where it is told.

#![allow(dead_code, reason = "each test program and benchmark uses its own part of this")]

use std::fmt::Write;

/// `top` is in points from the top of an A4 page.
pub fn text(left: u32, top: u32, size: u32, words: &str) -> String {
    let words = words.replace('\\', r"\\").replace('(', r"\(").replace(')', r"\)");
    format!("BT /F {size} Tf {left} {} Td ({words}) Tj ET\n", 842 - top)
}

/// Lines of ten points, one under the other.
pub fn lines(left: u32, top: u32, lines: &[&str]) -> String {
    lines.iter().zip(0..).map(|(line, at)| text(left, top + 12 * at, 10, line)).collect()
}

pub fn stream(entries: &str, content: &str) -> String {
    format!("<< {entries} /Length {} >>\nstream\n{content}\nendstream", content.len())
}

pub fn of_pages(contents: &[String]) -> Vec<u8> {
    of_streams(&contents.iter().map(|content| stream("", content)).collect::<Vec<_>>(), &[], "")
}

/// A page for each stream. `forms` are named X0, X1 and so on, and `trailer` is added to the file's.
pub fn of_streams(streams: &[String], forms: &[String], trailer: &str) -> Vec<u8> {
    let (first_form, first_page) = (4, 4 + forms.len());
    let names: String = (0..forms.len()).map(|at| format!("/X{at} {} 0 R ", first_form + at)).collect();
    let kids: String = (0..streams.len()).map(|at| format!("{} 0 R ", first_page + 2 * at)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 595 842] >>", streams.len()),
        format!("<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> /XObject << {names} >> >>"),
    ];
    objects.extend_from_slice(forms);
    for stream in streams {
        let page = format!("<< /Type /Page /Parent 2 0 R /Resources 3 0 R /Contents {} 0 R >>", objects.len() + 2);
        objects.extend([page, stream.clone()]);
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        writeln!(file, "{number} 0 obj\n{object}\nendobj").unwrap();
    }
    let (start, size) = (file.len(), objects.len() + 1);
    writeln!(file, "xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>")
        .unwrap();
    writeln!(file, "startxref\n{start}\n%%EOF").unwrap();
    file.into_bytes()
}
