// Stops the server, and shows a page that needs none.
const STOPPED = `
  <style>
    body > :not(#stopped) { display: none !important; }
    #stopped { position: fixed; inset: 0; padding: 20vh max(1rem, 50vw - 16rem) 0; }
  </style>
  <h1>grnapp has stopped</h1>
  <p>Your runs are saved. You can close this tab.</p>
  <p>To go on, start grnapp as you did before.</p>`;

export default function () {
  if (document.getElementById("stopped")) return;
  const app = document.querySelector('[data-testid="stApp"]');
  const { color, backgroundColor, fontFamily } = getComputedStyle(app);
  const page = Object.assign(document.createElement("main"), { id: "stopped", innerHTML: STOPPED });
  Object.assign(page.style, { color, backgroundColor, fontFamily });
  document.body.append(page);
  document.title = "grnapp has stopped";
  fetch("quit", { method: "POST" });

  // Once grnapp is started again, this tab goes back to where it was.
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") location.reload();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}
