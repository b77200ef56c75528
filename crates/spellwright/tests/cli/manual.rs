//! The manual's commands run, its examples load, and its links lead somewhere.

mod commands;
mod examples;
mod page;

use page::Page;

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in Page::all() {
        for link in page.links.iter().filter(|it| !it.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.path.clone()
            } else {
                page.path.with_file_name(file)
            };
            let exists = target.exists()
                && (heading.is_empty()
                    || Page::read(target).anchors.iter().any(|it| it == heading));
            assert!(exists, "{} links to {link}", page.path.display());
        }
    }
}
