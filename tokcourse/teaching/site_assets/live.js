// What the course adds to JupyterLite's two pages, the lessons and the merge lab: a bar that says
// how the loading goes and where the work is kept, and that downloads it.
(() => {
  const isLessons = !/\/merge-lab\/[^/]*$/.test(location.pathname);
  const asksForLesson = location.search.includes(".ipynb");
  const EXPLORER = ": an explorer to use in JupyterLab>"; // as in jupyter/server.py
  const STEPS = ["the page", "Python", "the course"];
  const SLOW_SECONDS = 60;
  const PNG_PIXELS = 2400;
  let atRest = isLessons
    ? "Your work is saved as you go, in this browser alone."
    : "Type or paste any text into the box. It never leaves your computer.";

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button = (label, onclick) => make("button", { onclick }, label);
  const install = () => make("a", { href: "../../index.html#install-it", target: "_blank" }, "install the course");
  const settings = () => JSON.parse(document.getElementById("jupyter-config-data").text);
  const progress = make("progress", { max: STEPS.length + 1, ariaLabel: "Loading" });
  const status = make("span", { id: "tok-status", role: "status" });
  const home = make("a", { href: "../../index.html" }, "How text becomes tokens");
  const bar = make("div", { id: "tok-bar" }, home, progress, status);
  addEventListener("DOMContentLoaded", () => document.body.append(bar));
  new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);

  // One line in the bar for each `topic`. With no content, that line goes.
  function notice(topic, role, ...content) {
    bar.querySelector(`[data-topic=${topic}]`)?.remove();
    if (!content.length) return;
    bar.append(make("div", { className: "tok-notice", role }, ...content));
    bar.lastChild.dataset.topic = topic;
  }

  // ---- Loading

  let step, slow;
  const isLoading = () => step < STEPS.length;
  const reload = () => button("Try again", () => location.reload());

  function reach(next) {
    progress.value = 1 + (step = next);
    status.textContent = isLoading() ? `Loading ${STEPS[step]}, ${step + 1} of ${STEPS.length}. The first visit takes longest.` : atRest;
    progress.hidden = !isLoading();
    notice("loading");
    clearTimeout(slow);
    const said = `Still loading ${STEPS[step]}. On a slow connection, wait. Otherwise a download has been lost.`;
    if (isLoading()) slow = setTimeout(() => notice("loading", "status", said, reload()), 1000 * SLOW_SECONDS);
  }

  function failed(cause) {
    if (!isLoading()) return;
    clearTimeout(slow);
    progress.hidden = true;
    status.textContent = "";
    const advice = "Check your connection. If that is fine, a filter on your network may be in the way, or the browser may be too old.";
    const reason = String(cause?.message ?? cause).trim().split("\n").at(-1).slice(0, 200);
    notice("loading", "alert", `Couldn't load ${STEPS[step]}. ${advice} Your saved work is untouched. (${reason})`, reload());
  }

  addEventListener("error", ({ target }) => target.src && target.tagName === "SCRIPT" && failed(target.src), true);
  addEventListener("unhandledrejection", ({ reason }) => reason && failed(reason));
  reach(0);

  // ---- Storage

  function refused(cause) {
    if (!isLessons) return; // the merge lab does without
    atRest = "";
    if (!isLoading()) status.textContent = "";
    const advice = "It may be full, or private, or set to block site data. Until that is mended, keep a notebook with File → Download.";
    notice("storage", "alert", `This browser refuses to store your work. ${advice} (${cause?.message || cause?.name})`);
  }

  // Python reaches the stored files through a service worker, so it has to wait for that.
  async function storageIsReady() {
    const opening = indexedDB.open("tokcourse");
    opening.onupgradeneeded = () => opening.result.createObjectStore("trial");
    await new Promise((onsuccess, fail) => Object.assign(opening, { onsuccess, onerror: () => fail(opening.error) }));
    const trial = opening.result.transaction("trial", "readwrite");
    trial.objectStore("trial").put("Is there room?", 0);
    await new Promise((oncomplete, fail) => Object.assign(trial, { oncomplete, onabort: () => fail(trial.error) }));
    if (!navigator.serviceWorker) throw Error("The site's address has to start with https://");
    if (navigator.serviceWorker.controller) return;
    const worker = await navigator.serviceWorker.register("../service-worker.js?enableCache=false");
    if (worker.active?.state === "activated" && !navigator.serviceWorker.controller) location.reload(); // a forced reload goes round it
    while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 50));
  }
  const hasStorage = storageIsReady().then(() => true, refused);

  // ---- Python

  // Pyodide says nothing if it can't get these, and waits for ever.
  function lookForPython({ litePluginSettings }) {
    const { pyodideUrl } = litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
    for (const name of ["pyodide.asm.wasm", "python_stdlib.zip"]) {
      const address = new URL(name, new URL(pyodideUrl, location));
      const isThere = fetch(address, { method: "HEAD" }).then(({ ok }) => ok, () => false);
      isThere.then((yes) => yes || failed(address));
    }
  }

  // Run code, and give what it printed.
  async function run(kernel, code) {
    let printed = "";
    const request = kernel.requestExecute({ code, store_history: false, stop_on_error: false });
    request.onIOPub = ({ content }) => void (printed += content.text ?? "");
    const { content } = await request.done;
    if (content.status !== "ok") throw Error(content.evalue);
    return printed;
  }
  // It leaves no name behind, and takes no cell's number.
  const call = (kernel, name) =>
    run(kernel, `get_ipython().execution_count -= 1\n__import__("importlib").import_module("tokcourse.workspace.in_browser").${name}()`);

  // A PNG comes as SVG, since the browser has fonts for every script, and its Python has none.
  async function asPng(svg) {
    const picture = make("img", { src: URL.createObjectURL(new Blob(svg, { type: "image/svg+xml" })) });
    await picture.decode();
    const scale = PNG_PIXELS / Math.max(picture.width, picture.height);
    const canvas = new OffscreenCanvas(scale * picture.width, scale * picture.height);
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  }

  function saveDownloads(kernel) {
    kernel.registerCommTarget("tokcourse.download", async (comm, { content: { data }, buffers }) => {
      const file = data.name.endsWith(".png") ? await asPng(buffers) : new Blob(buffers);
      make("a", { href: URL.createObjectURL(file), download: data.name }).click();
    });
  }

  // A browser's Python can't be interrupted, so one that doesn't stop is restarted.
  function makeStoppable(kernel) {
    const interrupt = kernel.interrupt.bind(kernel);
    kernel.interrupt = async () => {
      await interrupt();
      await new Promise((done) => setTimeout(done, 1000));
      if (kernel.status !== "busy") return;
      const said = "To stop that cell, Python had to be restarted. All that you typed is still here. Mend the cell, and run the cells above it again.";
      notice("stopped", "status", said, button("OK", () => notice("stopped")));
      await kernel.restart();
    };
  }

  // Call `begin` with each kernel that a notebook or console gets.
  function onKernel(context, begin) {
    const look = async () => {
      const kernel = context.session?.kernel;
      if (!kernel) return;
      saveDownloads(kernel);
      makeStoppable(kernel);
      reach(1);
      lookForPython(settings());
      await kernel.info;
      if (isLoading()) reach(2);
      await begin(kernel).then(() => reach(STEPS.length), failed);
    };
    context.kernelChanged.connect(look);
    look();
  }

  // ---- The two pages

  async function openMergeLab(app) {
    document.title = "The merge lab";
    const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
    panel.toolbar.dispose();
    const corpus = (await hasStorage) && sessionStorage.tokcourseCorpus?.toWellFormed();
    const own = corpus?.trim() ? `lab.corpus.value = ${JSON.stringify(corpus)}` : "";
    onKernel(panel.sessionContext, async (kernel) => {
      await run(kernel, `import tokcourse as tc\nlab = tc.explore.merges()\n${own}`);
      await panel.console.inject("lab");
      if (own) delete sessionStorage.tokcourseCorpus; // from here on it is among the lab's drafts
    });
  }

  // Save every notebook, and call Python in a kernel of its own, as the others may be busy.
  async function withSavedWork(app, trigger, doing, name) {
    trigger.disabled = true;
    notice("job", "status", `${doing} This takes a little while.`);
    try {
      if (!(await hasStorage)) throw Error("This browser stores nothing for the site");
      await Promise.all([...app.shell.widgets("main")].map(({ context }) => context?.model.dirty && context.save()));
      const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
      saveDownloads(kernel);
      await kernel.info;
      const printed = await call(kernel, name).finally(() => kernel.shutdown());
      notice("job");
      return { printed };
    } catch (error) {
      notice("job", "alert", `That didn't work, and nothing is lost. File → Download still saves one notebook. (${error.message})`);
    } finally {
      trigger.disabled = false;
    }
  }

  async function offerNewEdition(app, edition) {
    const key = `tokcourse edition at ${new URL("..", location).pathname}`;
    if ((localStorage[key] ??= edition) === edition) return;
    const update = button("Bring my answers into it", async () => {
      const done = await withSavedWork(app, update, "Carrying your work over.", "take_new_edition");
      if (!done) return;
      localStorage[key] = edition;
      await Promise.all([...app.shell.widgets("main")].map(({ context }) => context?.revert()));
      notice("edition", "status", `You have the new edition.\n${done.printed.trim()}`, button("OK", () => notice("edition")));
    });
    notice("edition", "status", "There is a new edition of the course. The lessons that you have opened are still the old one.", update);
  }

  async function openLessons(app) {
    const { edition, limits } = settings().tokcourse;
    const download = button("Download my work", async () => {
      if (!(await withSavedWork(app, download, "Packing your work.", "download_work"))) return;
      notice("job", "status", "my-tokcourse.zip is among your downloads. Hand it in as it is. To go on locally, ", install(), ", unpack it, and give the folder to “tokcourse lab”.", button("OK", () => notice("job")));
    });
    status.after(download);
    const seen = new WeakSet();
    const look = () => {
      const panel = app.shell.currentWidget;
      const path = panel?.context?.path;
      const limit = limits[path];
      // For a reload. It has to wait, since JupyterLite clears the address once it has opened a file.
      if (path) setTimeout(() => history.replaceState(null, "", `?${new URLSearchParams({ path })}`));
      notice("limit", "note", ...(limit ? [`${limit} For that, download your work, and `, install(), "."] : []));
      if (!panel?.sessionContext || seen.has(panel)) return;
      seen.add(panel);
      onKernel(panel.sessionContext, (kernel) => call(kernel, "note_this_edition"));
    };
    app.shell.currentChanged.connect(look);
    look();
    await app.restored;
    if (!app.shell.currentWidget?.sessionContext && !asksForLesson) reach(STEPS.length); // no Python is needed yet
    if (await hasStorage) offerNewEdition(app, edition);
    navigator.storage?.persist(); // or the browser may clear it when the disk fills
  }

  function adapt(app) {
    const { contents, sessions } = app.serviceManager;
    const [get, save, startNew] = [contents.get.bind(contents), contents.save.bind(contents), sessions.startNew.bind(sessions)];
    contents.get = async (...given) => {
      const file = await get(...given);
      // A saved explorer opens as its picture, since its kernel has gone.
      for (const { data } of file.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
        if ([data?.["text/plain"]].flat().join("").endsWith(EXPLORER)) delete data["application/vnd.jupyter.widget-view+json"];
      }
      return file;
    };
    contents.save = (...given) => save(...given).catch((cause) => (refused(cause), Promise.reject(cause)));
    sessions.startNew = (...given) => hasStorage.then(() => startNew(...given));
    app.started.then(() => (reach(1), isLessons ? openLessons(app) : openMergeLab(app))).catch(failed);
  }

  // JupyterLite sets this just before it starts.
  let app;
  Object.defineProperty(window, "jupyterapp", { get: () => app, set: (value) => adapt((app = value)) });
})();
