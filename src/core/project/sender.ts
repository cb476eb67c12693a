import * as z from 'zod';
import { displayName } from './ids';

export const sender = z.strictObject({ name: displayName });
