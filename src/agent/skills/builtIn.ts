import type { Skill } from '../../core/extensions/skill';
import { parseSkill } from '../../core/extensions/skillText';

const files = import.meta.glob<string>('./*.md', { query: '?raw', import: 'default', eager: true });

export const BUILT_IN_SKILLS: Skill[] = Object.values(files).map((text) => parseSkill(text));
