/** Public MCP servers that need no key. None is contacted until the user turns it on. */
export const SERVER_PRESETS = [
  {
    name: 'Exa',
    purpose: 'Web search and page fetch',
    url: 'https://mcp.exa.ai/mcp',
    enable: ['web_search_exa', 'web_fetch_exa'],
  },
  {
    name: 'Context7',
    purpose: 'Library docs',
    url: 'https://mcp.context7.com/mcp',
    enable: ['resolve-library-id', 'query-docs'],
  },
];
