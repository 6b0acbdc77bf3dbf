// Mends habits of Streamlit's page for which it has no setting.
const WRONG_ADVICE = /connected to the internet|Is Streamlit still running/;

// It adds an entry to the history for each parameter that changes; Back should leave the page.
function keepOneEntryForEachPage() {
  history.pushState = (state, title, url) => {
    const isSamePage = new URL(url, location.href).pathname === location.pathname;
    History.prototype[isSamePage ? "replaceState" : "pushState"].call(history, state, title, url);
  };
}

// It takes a stopped server for a lost connection to the internet.
function explainStoppedServer() {
  const dialog = document.querySelector('[role="dialog"]');
  if (!dialog) return;
  const isWrong = (text) => WRONG_ADVICE.test(text.nodeValue);
  const advice = document.createNodeIterator(dialog, NodeFilter.SHOW_TEXT, isWrong).nextNode();
  if (!advice) return;
  advice.nodeValue =
    "grnapp has stopped, or cannot be reached. Start it again, and this page will reconnect. " +
    "Your runs are saved.";
  dialog.querySelector('[data-testid="stCode"]')?.style.setProperty("display", "none");
}

export default function ({ setTriggerValue }) {
  keepOneEntryForEachPage();
  const timer = setInterval(explainStoppedServer, 200);

  // A restarted server knows no widget until it has run the page, and would miss the first entry.
  const app = document.querySelector('[data-testid="stApp"]');
  const connection = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("reconnected", true);
  });
  connection.observe(app, { attributeFilter: ["data-test-connection-state"] });

  return () => {
    clearInterval(timer);
    connection.disconnect();
  };
}
