// Streams of a provider that searches, in the shapes that its SDK declares.
export const PAGE = { url: 'https://parts.example/sheet', title: 'The data sheet' };

export const SEARCH_USE = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query: 'bme280' } };
export const SEARCH_RESULT = {
  type: 'web_search_tool_result',
  tool_use_id: SEARCH_USE.id,
  content: [{ type: 'web_search_result', ...PAGE, encrypted_content: 'sealed' }],
};
export const CITED_TEXT = {
  type: 'text',
  text: 'It takes 3.3 V.',
  citations: [{ type: 'web_search_result_location', ...PAGE, cited_text: '3.3 V', encrypted_index: 'sealed' }],
};

export const messagesReply = (blocks, reason = 'end_turn') => ({
  chunks: [
    { type: 'message_start', message: { usage: { input_tokens: 100 } } },
    ...blocks.flatMap((block, index) => [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: 10 } },
    { type: 'message_stop' },
  ],
});
