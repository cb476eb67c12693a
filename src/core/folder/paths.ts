// Which paths of a folder the assistant may name, and which a listing or a search passes over.

const VERSION_CONTROL = /^\.(?:git|hg|svn|jj)$/i;
const SECRET_FOLDER = /^\.(?:ssh|aws|gnupg|azure|kube|docker)$|^(?:secrets|credentials)$/i;
const SECRET_FILE = new RegExp(
  [
    String.raw`^\.env(?:rc)?(?:\.(?!example$|sample$|template$).*)?$`,
    String.raw`\.(?:env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|gpg|tfvars|tfstate)(?:\.bak|\.old|\.orig|~)?$`,
    String.raw`^id_(?:rsa|dsa|ecdsa|ed25519)`,
    String.raw`^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)$`,
    // As in arduino_secrets.h and secrets.yaml.
    String.raw`(?:^|[._-])(?:secrets?|credentials)(?:\.|$)`,
  ].join('|'),
  'i',
);
/** Debug and Release count only with their capitals, as IDEs write them, because debug/ is often source. */
const GENERATED =
  /^(?:[Bb]uild(?:[-_].*)?|_build|cmake-build-.*|dist|out|obj|target|Debug|Release|Objects|Listings|node_modules|managed_components|__pycache__|\.?venv|\.(?:pio|pioenvs|piolibdeps|cache|build|vs|idea))$/;
const BINARY =
  /\.(?:[oad]|obj|so|dll|exe|lib|elf|axf|bin|hex|uf2|pyc|class|jar|zip|gz|xz|7z|tar|png|jpe?g|gif|bmp|ico|webp|pdf|wav|mp[34]|ttf|woff2?|docx?|xlsx?|stl|step)$/i;
/** Windows takes these for other names: it drops a final dot or space, GIT~1 is .git, and a colon names a drive or a stream. */
const AMBIGUOUS = /[. ]$|~\d|[:\p{Cc}\p{Cf}]/u;

const isOffLimits = (name: string): boolean =>
  VERSION_CONTROL.test(name) || SECRET_FOLDER.test(name) || SECRET_FILE.test(name);

export const isPassedOver = (name: string, isFolder: boolean): boolean =>
  isOffLimits(name) || AMBIGUOUS.test(name) || (isFolder ? GENERATED : BINARY).test(name);

/** The names along a path. Throws if it would leave the folder, or touch its history or its secrets. */
export function namesIn(path: string): string[] {
  const names = path.split(/[/\\]/).filter((name) => name !== '' && name !== '.');
  if ((names.length > 0 && /^[/\\~]/.test(path)) || names.some((name) => AMBIGUOUS.test(name)))
    throw new Error('path: give a plain path inside the folder, such as src/main.c, with no ".." and no drive.');
  const forbidden = names.find(isOffLimits);
  if (forbidden)
    throw new Error(
      `path: ${forbidden} is off limits, because it holds secrets or version history. Only the user can open it.`,
    );
  return names;
}
