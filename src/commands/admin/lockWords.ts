/** Each refusal that unlocking would lift ends so, which lets the interface offer that. */
export const UNLOCK_ADVICE = 'Unlock with the admin passphrase, under Settings, Security.';
