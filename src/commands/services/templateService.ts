import type { DeviceTemplate } from '../../core/templates/template';

/** The device templates of this browser, by name. What is read has to pass `checkTemplate`. */
export interface TemplateService {
  names(): Promise<string[]>;
  read(name: string): Promise<unknown>;
  /** Replaces any of the same name, and in the same step removes the one that it `supersedes`. */
  put(template: DeviceTemplate, supersedes?: string): Promise<void>;
  remove(name: string): Promise<void>;
}
