// The build puts this in every page's head, so that Python starts while the page is still being read and drawn.

import { connect, savesData, setupFor, unsupported } from "./connect.js";

try {
  if (!unsupported() && !savesData()) {
    const release = document.querySelector("meta[name=pyrules]")?.getAttribute("content") ?? "";
    const connection = connect(document.currentScript?.dataset.worker ?? "", release, true);
    connection.port.postMessage({ task: "start", argument: setupFor(release, false) });
    Object.assign(window, { headStart: connection });
  }
} catch {
  // python.js will meet the same fault, and can explain it.
}
