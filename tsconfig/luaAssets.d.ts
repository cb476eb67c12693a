declare module '*.wasm?url&inline' {
  const dataUrl: string;
  export default dataUrl;
}

declare module '*.lua?raw' {
  const text: string;
  export default text;
}
