// Runs games/engine, the server's own files, through Brython.

importScripts("{% static 'brython.js' %}");

const B = __BRYTHON__;
B.loadBrythonPackage({{ modules|safe }});
const call = (owner, name, ...args) => B.$call(B.$getattr(owner, name), ...args);
const practice = call(B.importModule("games.engine.practice"), "Practice");

onmessage = ({ data }) => postMessage(B.pyobj2jsobj(call(practice, ...data)));
