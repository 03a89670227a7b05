import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/frame.css";
import "./styles/controls.css";
import "./styles/content.css";
import "./styles/code.css";
import "./styles/charts.css";
import "./styles/pages.css";
import "./requests";
import "./controls";
import "./keyboard";
import "./unsaved";
import "./project";

for (const textarea of document.querySelectorAll<HTMLTextAreaElement>("textarea[data-editor]")) {
  void import("./editor").then(({ mountEditor }) => mountEditor(textarea));
}
