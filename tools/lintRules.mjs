// Lint rules of our own, loaded by .oxlintrc.json.

/** These hold no state that two users of a module could disturb for each other, or are tables. */
const HARMLESS = new Set(['RegExp', 'Set', 'Map', 'TextDecoder', 'TextEncoder', 'NumberFormat']);

function isStateful({ init }) {
  if (init?.type === 'NewExpression') return !HARMLESS.has(init.callee.name ?? init.callee.property.name);
  return init?.type === 'CallExpression' && init.callee.name === 'createStore';
}

const noSingletons = {
  create: (context) => ({
    VariableDeclaration(node) {
      const isTopLevel = node.parent.type === 'Program' || node.parent.type === 'ExportNamedDeclaration';
      if (isTopLevel && (node.kind !== 'const' || node.declarations.some(isStateful))) {
        context.report({ node, message: 'No singletons: build it in app/ and pass it in.' });
      }
    },
  }),
};

export default { meta: { name: 'sonde' }, rules: { 'no-singletons': noSingletons } };
