import type { AudioBlock } from '../../core/decode/hardware/audioBlocks';
import { audioRecord } from '../../core/decode/hardware/audioBlocks';
import type { Notice } from '../../core/engine/api';
import type { LinkConfig, LinkOf } from '../../core/project/source';
import { messageOf } from '../../core/text';
import type { Link, LinkListener } from '../../links/link';
import { nowMs } from '../../links/link';
import { lacking, nameOf, noticeOf, Refusal, refusal } from '../refusal';
import workletUrl from './microphone.worklet?worker&url';

type Config = LinkOf<'microphone'>;

/** What helps a call would falsify a measurement. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const DENIED: Notice = {
  code: 'busy',
  message:
    "Sonde has no permission to use the microphone. Allow it in this site's settings and in the system's privacy settings, and retry.",
};

export async function openInput({ deviceId, stereo }: Omit<Config, 'kind'>): Promise<MediaStreamTrack> {
  if (!navigator.mediaDevices) throw lacking('access to microphones here', 'any recent browser');
  const audio = { ...UNPROCESSED, channelCount: stereo ? 2 : 1, ...(deviceId && { deviceId: { exact: deviceId } }) };
  try {
    return (await navigator.mediaDevices.getUserMedia({ audio })).getAudioTracks()[0]!;
  } catch (error) {
    const name = nameOf(error);
    if (name === 'NotAllowedError') throw new Refusal(DENIED);
    if (name === 'NotFoundError' || name === 'OverconstrainedError')
      throw refusal('pick', 'The microphone is not there. Plug it in, or choose another.');
    throw refusal('busy', `The microphone cannot be read. Another program may have it to itself. ${messageOf(error)}`);
  }
}

/** An audio input. Its stream is blocks of samples, as records. */
export class MicrophoneLink implements Link {
  private track: MediaStreamTrack | undefined;
  private context: AudioContext | undefined;
  private ending = new AbortController();

  async open(config: LinkConfig, listener: LinkListener): Promise<Notice | undefined> {
    try {
      await this.start(config as Config, listener);
      return undefined;
    } catch (error) {
      await this.close();
      return noticeOf(error);
    }
  }

  async close(): Promise<void> {
    const { track, context } = this;
    this.track = this.context = undefined;
    this.ending.abort();
    track?.stop();
    await context?.close();
  }

  /** Only a person's own click may bring up the browser's question again. */
  async obstacle(): Promise<Notice | undefined> {
    const { state } = await navigator.permissions.query({ name: 'microphone' });
    return state === 'granted' ? undefined : DENIED;
  }

  async adjust(): Promise<boolean> {
    return false;
  }

  async write(): Promise<void> {
    throw new Error('Nothing can be sent to a microphone.');
  }

  private async start(config: Config, listener: LinkListener): Promise<void> {
    const { signal } = (this.ending = new AbortController());
    const track = (this.track = await openInput(config));
    const sampleRate = config.rateHz ?? track.getSettings().sampleRate;
    const context = (this.context = new AudioContext({ sampleRate, latencyHint: 'playback' }));
    await context.audioWorklet.addModule(workletUrl);
    const tap = new AudioWorkletNode(context, 'tap', {
      numberOfOutputs: 0,
      channelCount: config.stereo ? 2 : 1,
      channelCountMode: 'explicit',
    });
    if (track.readyState === 'ended') throw new Error('The microphone went away.');
    const receive = ({ data }: MessageEvent<AudioBlock>): void => void listener.data(audioRecord(data), nowMs());
    const lose = (): void => {
      const atMs = nowMs();
      void this.close().then(() => listener.lost(atMs));
    };
    tap.port.addEventListener('message', receive, { signal });
    tap.port.start();
    track.addEventListener('ended', lose, { signal });
    // Samples are timed by their count, so after a pause, as for a phone call, the clock must start afresh.
    context.addEventListener('statechange', () => context.state !== 'running' && lose(), { signal });
    context.createMediaStreamSource(new MediaStream([track])).connect(tap);
  }
}
