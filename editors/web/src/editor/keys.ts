// The editor's keys, and its own sentences in French.

import { acceptCompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { toggleBreakpoint } from "./marks.ts";

/** Whoever has only tabbed into the editor tabs out of it, and changes nothing. */
let isEditing = false;

function complete(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

const FRENCH = {
  Find: "Chercher",
  Replace: "Remplacer par",
  next: "suivant",
  previous: "précédent",
  all: "tous",
  "match case": "majuscules",
  regexp: "expression régulière",
  "by word": "mot entier",
  replace: "remplacer",
  "replace all": "tout remplacer",
  close: "fermer",
  "current match": "résultat",
  "on line": "à la ligne",
  "replaced $ matches": "$ remplacements",
  "replaced match on line $": "remplacé à la ligne $",
  "Go to line": "Aller à la ligne",
  go: "aller",
  Completions: "Suggestions",
  "Control character": "Caractère invisible",
  "Selection deleted": "Sélection effacée",
};

export const keys: Extension = [
  EditorState.phrases.of(FRENCH),
  EditorView.domEventObservers({
    blur: () => void (isEditing = false),
    pointerup: () => void (isEditing = true),
    keydown: ({ key }) => void (isEditing ||= !["Tab", "Shift"].includes(key)),
  }),
  keymap.of([
    {
      key: "Tab",
      run: (view) => complete(view) || (isEditing && indentMore(view)),
      shift: (view) => isEditing && indentLess(view),
    },
    { key: "F9", run: toggleBreakpoint },
    // The page runs the program on this one.
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    ...searchKeymap,
  ]),
];
