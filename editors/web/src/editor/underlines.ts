// Errors and warnings: underlined in the text, and listed under it for a finger or a keyboard.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { button, element, fill, part } from "../dom.ts";
import type { Underline } from "../engine/protocol.ts";

function explanation(
  view: EditorView,
  doc: Text,
  { message, hint, fixes }: Underline,
): HTMLElement {
  const apply = (fix: Underline["fixes"][number]) => (): void => {
    // Its places hold only in the text that was analysed.
    if (view.state.doc !== doc) return;
    view.dispatch({ changes: fix.edits.map(([[from, to], insert]) => ({ from, to, insert })) });
    view.focus();
  };
  return element(
    "div",
    "explanation",
    element("span", "message", message),
    hint && element("span", "hint", hint),
    ...fixes.map((fix) => button(fix.title, apply(fix), "fix")),
  );
}

export function showUnderlines(view: EditorView, underlines: Underline[]): void {
  const { doc } = view.state;
  const diagnostic = (found: Underline): Diagnostic => ({
    from: found.range[0],
    to: found.range[1],
    severity: found.is_error ? "error" : "warning",
    message: found.message,
    renderMessage: () => explanation(view, doc, found),
  });
  const item = (found: Underline): HTMLElement => {
    const goThere = (): void => {
      view.dispatch({
        selection: { anchor: Math.min(found.range[0], view.state.doc.length) },
        scrollIntoView: true,
      });
      view.focus();
    };
    const title = `${found.is_error ? "Erreur" : "Attention"}, ligne ${doc.lineAt(found.range[0]).number}`;
    return element(
      "li",
      found.is_error ? "error" : "warning",
      button(title, goThere, "place"),
      explanation(view, doc, found),
    );
  };
  view.dispatch(setDiagnostics(view.state, underlines.map(diagnostic)));
  fill(part("underlines"), underlines.map(item));
}
