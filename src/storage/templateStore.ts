import type { TemplateService } from '../commands/services/templateService';
import type { Database } from './database';

export const templateStore = (database: Database): TemplateService => ({
  names: () => database.getAllKeys('templates'),
  read: (name) => database.get('templates', name),
  async put(template, supersedes = template.name) {
    const { store, done } = database.transaction('templates', 'readwrite');
    await Promise.all([store.delete(supersedes), store.put(template, template.name), done]);
  },
  remove: (name) => database.delete('templates', name),
});
