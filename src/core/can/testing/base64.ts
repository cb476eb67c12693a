// Node 20 lacks these two, with which a DBC is packed.
Object.assign(Uint8Array, { fromBase64: (text) => new Uint8Array(Buffer.from(text, 'base64')) });
Object.assign(Uint8Array.prototype, {
  toBase64() {
    return Buffer.from(this).toString('base64');
  },
});
