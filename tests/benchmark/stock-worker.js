// The baseline: Pyodide as its documentation loads it, answering the same messages as the real worker.

let bridge;

self.onmessage = async ({ data: { id, task, argument } }) => {
  if (task === "answer") return postMessage({ id, value: bridge.answer(argument) });
  if (task !== "start") return postMessage({ id });
  postMessage({ id, progress: 1 });
  const [root, { downloads }] = [new URL("../../../", import.meta.url), argument];
  const [pyodide, source, rules] = await Promise.all([
    import(`${root}pyodide-stock/pyodide.mjs`).then(({ loadPyodide }) => loadPyodide()),
    fetch(`${root}source.zip`).then((response) => response.arrayBuffer()),
    fetch(root + downloads.rules[0]).then((response) => response.text()),
  ]);
  pyodide.unpackArchive(source, "zip");
  bridge = pyodide.pyimport("pyrules.bridge").Bridge(rules);
  postMessage({ id });
};
