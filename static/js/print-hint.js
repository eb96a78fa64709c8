// Safari and Firefox have no @page margin boxes, which paper.css uses to number pages and to displace the browser's header.
document.querySelector("#print-hint").hidden = "CSSMarginRule" in window;
