import type { Proposal, Rule } from '../commands/policy';
import { deedsToAsk, Denied } from '../commands/policy';
import { passEvent } from '../commands/registry/auditing';
import type { Profile } from '../commands/services/providerService';
import type { Chat } from './chat';

const OUTSIDE_HOST = 'the outside agent, and whatever model it uses';

/** A turn's questions to the user, and what follows from the answers. */
export class Approvals {
  /** Whether the user has answered any card of this turn. */
  hasAsked = false;
  /** Set for a card from before a reload, which nothing but an answer may settle. */
  mustAsk = false;
  private hasRefusedData = false;
  /** The fingerprints that "Approve all" covered. Each is good once. */
  private approvedAhead: string[] = [];

  constructor(
    private readonly chat: Chat,
    private readonly profile: Profile,
    /** The cards that the rest of the reply would bring up. */
    private readonly foresee: () => Promise<Proposal[]>,
  ) {}

  /** What was approved ahead holds for one reply. */
  startReply(): void {
    this.approvedAhead = [];
  }

  async approve(proposal: Proposal): Promise<void> {
    const { chat } = this;
    await chat.refresh();
    const deeds = deedsToAsk(proposal.deeds, chat.permissions);
    if ((deeds.length === 0 && !this.mustAsk) || this.takeApproval(proposal))
      return chat.log(passEvent(proposal, chat.permissions));

    const others = await this.foresee();
    const canMakeRule = deeds.length > 0 && !deeds.some(({ alwaysAsks }) => alwaysAsks);
    const { approve, reason, scope } = await chat.ask({ ...proposal, others, canMakeRule });
    [this.hasAsked, this.mustAsk] = [true, false];
    this.approvedAhead = approve && scope === 'all' ? others.map(({ fingerprint }) => fingerprint) : [];
    const rules = deeds.map(({ key, label }): Rule => ({ key, label, verdict: approve ? 'allow' : 'block' }));
    const withRules = (old: Rule[]): Rule[] => [
      ...old.filter(({ key }) => !rules.some((rule) => rule.key === key)),
      ...rules,
    ];
    if (scope === 'conversation') await chat.update({ rules: withRules(chat.conversation.rules) });
    if (scope === 'always') await chat.host.configure((settings) => (settings.rules = withRules(settings.rules)));
    if (!approve) throw new Denied(`The user denied this. Nothing was done.${reason ? ` They said: ${reason}` : ''}`);
    // It may have been blocked elsewhere while the card waited.
    await chat.refresh();
    deedsToAsk(proposal.deeds, chat.permissions);
  }

  /** Whether device data may go to the model. A refusal holds for the turn. */
  async dataConsent(): Promise<boolean> {
    const { chat, profile } = this;
    const latest = await this.refreshed();
    if ((latest ?? profile).isLocal || chat.conversation.consent.includes(profile.id)) return true;
    if (this.hasRefusedData) return false;
    this.hasRefusedData = !(await this.isAllowed('consent'));
    if (!this.hasRefusedData) await chat.update({ consent: [...chat.conversation.consent, profile.id] });
    return !this.hasRefusedData;
  }

  /** The user opened it for their own model, so an outside agent asks, once for each folder. */
  async clearFolder(): Promise<void> {
    const { chat } = this;
    if (!chat.conversation.isOutside) return;
    const { folder } = chat.host.parts.registry.services();
    // Another may be opened while the card waits.
    for (let opened; (opened = folder.opened()) !== chat.sharedFolder; chat.sharedFolder = opened) {
      const { approve } = await chat.ask({ kind: 'folder', host: OUTSIDE_HOST, name: folder.store.getState().name! });
      if (!approve) throw new Denied('The user did not agree to share the folder. Go on without it.');
    }
  }

  /** Throws unless the conversation, as it stands, may go to the model. */
  async clearRequest(): Promise<void> {
    const { chat, profile } = this;
    const latest = await this.refreshed();
    if (!latest && profile.protocol !== 'demo')
      throw new Error(`${profile.name} has been removed. Choose a model, then retry.`);
    if (latest && !latest.isLocal && latest.consentMs === undefined) {
      if (!(await this.isAllowed('provider'))) throw new Error(`Nothing was sent to ${profile.name}.`);
      await chat.host.parts.profiles.setConsent(profile.id, true);
    }
    // What one provider was allowed to read is in the history that another would get.
    if (chat.permissions.holdsDeviceData && !(await this.dataConsent())) {
      throw new Error(
        'This conversation holds device data, so nothing was sent. Start a new conversation to use this model without it.',
      );
    }
  }

  /** Takes in what has been withdrawn since the turn began. Resolves to the profile as it is now, if it is stored. */
  private async refreshed(): Promise<Profile | undefined> {
    const { profiles } = this.chat.host.parts;
    await Promise.all([this.chat.refresh(), profiles.refresh()]);
    return profiles.list().profiles.find(({ id }) => id === this.profile.id);
  }

  private takeApproval({ fingerprint }: Proposal): boolean {
    const index = this.approvedAhead.indexOf(fingerprint);
    return index !== -1 && this.approvedAhead.splice(index, 1).length > 0;
  }

  private async isAllowed(kind: 'consent' | 'provider'): Promise<boolean> {
    const host = this.chat.conversation.isOutside ? OUTSIDE_HOST : new URL(this.profile.baseUrl).host;
    const { approve } = await this.chat.ask({ kind, host });
    this.hasAsked = true;
    return approve;
  }
}
