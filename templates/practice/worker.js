// Runs games/engine, the server's own files, through Brython.

// Brython gives the language to Intl as it loads, which throws on a tag such as "C".
Object.defineProperty(navigator, "language", { value: "en" });
importScripts("{% static 'brython.js' %}");

const B = __BRYTHON__;
B.loadBrythonPackage({{ modules|safe }});
const call = (owner, name, ...args) => B.$call(B.$getattr(owner, name), ...args);
const practice = call(B.importModule("games.engine.practice"), "Practice");

onmessage = ({ data }) => postMessage(B.pyobj2jsobj(call(practice, ...data)));
