import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { markdown } from "@codemirror/lang-markdown";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import { bracketMatching, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { type Diagnostic, linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const languages: Record<string, () => Extension> = {
  json,
  yaml,
  yml: yaml,
  md: () => yamlFrontmatter({ content: markdown() }),
  sh: () => StreamLanguage.define(shell),
  py: () => StreamLanguage.define(python),
};

/** Replaces `textarea` with a CodeMirror editor, and copies each edit back to it. */
export function mountEditor(textarea: HTMLTextAreaElement): void {
  const view = new EditorView({
    doc: textarea.value,
    extensions: [
      lineNumbers(),
      highlightActiveLine(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      languages[textarea.dataset.editor ?? ""]?.() ?? [],
      textarea.dataset.check ? [linter((view) => fetchDiagnostics(textarea, view), { delay: 300 }), lintGutter()] : [],
      EditorView.lineWrapping,
      EditorView.domEventHandlers({ beforeinput: replaceSelection }),
      EditorState.readOnly.of(textarea.readOnly),
      EditorView.cspNonce.of(document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel ?? "Text", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        textarea.value = update.state.doc.toString();
        textarea.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  textarea.after(view.dom);
  textarea.hidden = true;
  showLinkedLine(view);
  addEventListener("hashchange", () => showLinkedLine(view));
}

/** By default Chromium copies the replaced text's colour into an inline style, which the CSP blocks. */
function replaceSelection(event: InputEvent, view: EditorView): boolean {
  if (event.inputType !== "insertText" || !event.data || view.state.selection.main.empty || view.state.readOnly)
    return false;
  view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

function getClampedLine(view: EditorView, number: number) {
  return view.state.doc.line(Math.min(Math.max(number, 1), view.state.doc.lines));
}

function showLinkedLine(view: EditorView): void {
  const number = /^#L(\d+)$/.exec(location.hash)?.[1];
  if (!number) return;
  const { from } = getClampedLine(view, Number(number));
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  view.focus();
}

/** Updates the findings panel from the server, and converts its findings to editor diagnostics. */
async function fetchDiagnostics(textarea: HTMLTextAreaElement, view: EditorView): Promise<Diagnostic[]> {
  const panel = document.getElementById("checks");
  if (!textarea.form || !panel) return [];
  const text = textarea.value;
  const body = new URLSearchParams([...new FormData(textarea.form)].map(([name, value]) => [name, String(value)]));
  const response = await fetch(textarea.dataset.check ?? "", { method: "POST", body }).catch(() => undefined);
  const html = response?.ok ? await response.text() : undefined;
  if (html === undefined || text !== textarea.value) return [];
  panel.innerHTML = html;
  return [...panel.querySelectorAll<HTMLElement>("[data-line]")].map((finding) => {
    const line = getClampedLine(view, Number(finding.dataset.line));
    return {
      from: line.from + Math.max(line.text.search(/\S/), 0),
      to: line.to,
      severity: finding.dataset.severity as Diagnostic["severity"],
      message: finding.querySelector(".message")?.textContent ?? "",
    };
  });
}
