import * as z from 'zod';
import { displayName } from './ids';

export const alarm = z.strictObject({ name: displayName });
