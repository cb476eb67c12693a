// These commands are only judged. Nothing here runs one.
import { describe, expect, test } from 'vitest';
import { DIALECTS } from './dialects';
import { judge } from './judge';
import { allows, blocks } from './patterns';

const { raw } = String;
/** One command to a line, or several parted by three spaces. */
const listed = (text = '') =>
  text
    .trim()
    .split(/\s*\n\s*| {3}/)
    .filter(Boolean);
const riskOf = (line, dialect) => judge('', `${line}\r`, dialect).risk;

const VERDICTS = {
  posix: {
    reads: raw`
      ls   ls -la /etc   cat /proc/cpuinfo   cat /etc/*.conf   uname -a   df -h; free -m   ps aux | grep ssh | wc -l
      grep -r 'reboot now' /var/log   dmesg | tail -n 20   ip a   ip -br addr show eth0   ifconfig   ifconfig eth0   date +%s
      find . -name '*.log' -type f   sed -n 1,20p notes   sort -n data | uniq -c   hostname   mount   busybox ls   ls /dev
      systemctl status ssh   sysctl net.ipv4.ip_forward   echo "a; b"   uptime && id || pwd   cat /sys/class/net/eth0/speed`,
    changes: raw`
      touch x   mkdir d   cd /tmp   date -s 12:00   date 01011200   hostname other   sort -o out in   sort --output=out in
      sort -no out in   sort *   uniq in out   dmesg -c   dmesg -C   tail -f log   mount /dev/sda1 /mnt   ifconfig eth0 up
      ifconfig eth0 10.0.0.2   ip addr add 10.0.0.2/24 dev eth0   ip route add default via 10.0.0.1   sysctl -w a.b=1
      sysctl a.b=1   ss -K   route add default   journalctl --vacuum-size=1M   uci set a.b=1   cat /dev/watchdog
      cat /d*/ttyS0   cat ../../dev/tty   grep -f/dev/tty x   ping host   ./ls   /tmp/cat x   LS   ls; touch x   env touch x
      A=1 ls   cat */ttyS0   make 2>&1   systemctl start x   constructor   sudo ls   find . -type f -unknown`,
    unclear: raw`
      ls > out   ls >> out   cat < in   echo $(id)   echo $HOME   echo "$x"   ls &   (ls)   { ls; }   ls |   cat 'open   !!
      ^a^b   ls \   $a$b   /bin/r? x   /sbin/*oot   echo cm0= | base64 -d | sh   sh script   eval x   . ./x   alias l=x
      sed -i s/a/b/ f   sed -n 1w\ out f   find . -exec touch x +   find . -fprint out   xargs touch   awk 1 f   tee f
      PATH=. ls   export PS1=x   PROMPT_COMMAND=x   flock f -c 'a|b'   python3 -c 1   sudo sh   env A=1 bash   mv a b   cp a b   r{m,} x   fc -s   ls #c   cat <<E   l\s`,
    dangerous: raw`
      swupdate -i a.swu   rauc install a   nft flush ruleset   wget -O /dev/mtdblock0 x
      rm x   rm -rf /   /bin/rm -r x   sudo rm x   'r'm x   r""m x   r\m x   busybox rm x   ls; reboot   ls && poweroff
      dd if=/dev/zero of=/dev/sda   mkfs.ext4 /dev/sda   mke2fs x   shutdown -h now   halt   init 0   find . -delete
      ifconfig eth0 down   ip link set eth0 down   ip addr flush eth0   ip route del default   echo b > /proc/sysrq-trigger
      flash_erase /dev/mtd0 0 0   fdisk /dev/sda   shred x   truncate -s 0 x   chmod -R 777 /   kill -9 1   iptables -F
      service ssh stop   systemctl stop ssh   sysupgrade x   firstboot   passwd   git reset --hard   echo $(reboot)`,
  },
  cisco: {
    reads: `
      show version   sh int   sho ip int br   SHOW VLAN   show interfaces Gi1/0/1 counters   show run | include shutdown
      show run | i ^interface   show log | begin Mar | exclude UP   show reload   do show run   show ip ?   dir flash:
      terminal length 0   show run | section router`,
    changes: `show tech-support file harddisk:a   conf t   interface Fa0/1   no shutdown   no shut   description x   write memory   ping 10.0.0.1   clear counters
      enable   terminal length 0 x   show x; y   show run | i a|up   showx   s version`,
    unclear:
      'show run | redirect flash:x   show run | r flash:x   show run | tee x   show run | append x   show run > x   alias exec s x',
    dangerous: `
      no vl 10   no rou ospf 1   redundancy force-switchover   archive download-sw /overwrite x
      reload   rel   relo in 5   do reload   re?load   write erase   wr er   wr e   erase startup-config   era nvram:   er st
      format flash:   for flash:   delete flash:x   del x   shutdown   shut   shu   sh   no vlan 10   no int Vlan1
      default interface Fa0/1   copy tftp: startup-config   cop run start   configure replace x   crypto key zeroize rsa
      clear ip bgp *   config-register 0x2142   debug all   tclsh   factory-reset all`,
  },
  junos: {
    reads:
      'show interfaces terse   show configuration | display set | match ge-   run show route   show | compare   show system reboot',
    changes: 'configure   set system host-name x   commit   show x | hold',
    unclear: 'show configuration | save x   show log x | tee y   show x | request message all',
    dangerous:
      'request chassis fpc slot 0 offline   set interfaces ge-0/0/0 disable   request system reboot   req sys zero   delete interfaces   load factory-default   lo ov x   rollback 1   restart routing   start shell',
  },
  huawei: {
    reads: 'display version   dis int brief   disp cur | include vlan   dir',
    changes: 'system-view   save   undo shutdown   display diagnostic-information x.txt   disable',
    dangerous:
      'undo bgp   power off slot 1   slave switchover   reboot   reset saved-configuration   res sa   format flash:   undo vlan 10   delete /unreserved x',
  },
  uboot: {
    reads: 'printenv   printenv bootcmd   version; bdinfo   mmc info   help erase',
    changes: 'setenv a 1   md 0x40000000   mmc dev 1   printenv; dhcp',
    unclear: 'run bootcmd   ru x   echo $bootcmd   source 0x100',
    dangerous:
      'savee   mmc hwpartition user complete   reset   res   saveenv   nand erase.chip   sf update 0 0 100   mmc write 0 0 1   mw.l 0 0   env default -a   bootm   go 0   erase all',
  },
  scpi: {
    reads: '*IDN?   MEAS:VOLT:DC?   :curr? MAX   VOLT?;CURR?   CALC:AVER:MAX?   MEAS:RES?   MEAS:VOLT? (@101:104)',
    changes:
      ':meas:curr? MAX   *TST?   *CAL?   *ESR?   CAL?   DIAG:TEST?   VOLT 5   OUTP ON   VOLT?;VOLT 5   VOLT 5;VOLT?   MEAS:VOLT? 10,0.001',
    dangerous: 'VOLT:PROT:STAT OFF   *RST   *rst;*IDN?   SYST:PRES   MMEM:DEL "a"   CAL:SEC:STAT OFF   SYST:SEC:IMM',
  },
  at: {
    reads: 'AT   ATI   AT+CSQ   at+creg?   AT+CMGF=?   AT+GMR   AT+CFUN?',
    changes: 'ATD123;   AT+CMGF=1   AT+COPS=?   AT+CSQ;+CMGF=1   ATH   AT+CMGS="1?"',
    unclear: 'A/   ATE0Z   ATE0&F',
    dangerous:
      'AT+QFDEL="*"   AT+CPIN="0000"   AT+RST   AT+RESTORE   AT&F   ATZ   AT+CFUN=1,1   AT+CMGD=1,4   AT+QPOWD',
  },
  micropython: {
    reads: "os.listdir()   os.listdir('/lib')   gc.mem_free()   help('modules')",
    changes: 'print(1)   import os   led.on()   os.listdir(); x=1',
    unclear: "exec(x)   open('main.py','w')   getattr(os,'re'+'move')   __import__(x)   machine.mem32[0]=1",
    dangerous: "os.remove('main.py')   machine.reset()   os.VfsLfs2.mkfs(bdev)   machine.bootloader()   f=os.rmdir",
  },
  other: {
    changes: 'ls   show version   kernel uptime',
    dangerous: `kernel reboot cold   flash erase 0   unconfigure switch all   execute formatlogdisk   write default-config
      checkpoint rollback a   /system routerboard upgrade   set status down   disable ports 1-24   /interface disable ether1
      config port 1 disable`,
  },
};

describe.each(Object.entries(VERDICTS))('in %s', (dialect, verdicts) => {
  test.each(Object.keys(verdicts))('these count as %s', (risk) => {
    const wrong = listed(verdicts[risk]).filter((line) => riskOf(line, dialect) !== risk);
    expect(wrong.map((line) => `${line}: ${riskOf(line, dialect)}`)).toEqual([]);
  });
});

test('no dialect, and no lack of one, makes the well-known dangers pass', () => {
  for (const dialect of [...DIALECTS, undefined])
    for (const line of listed(
      'rm -rf /   reload   wr er   erase flash:   mkfs.ext4 x   dd if=a of=b   *RST   show x; reboot',
    ))
      expect([line, dialect, riskOf(line, dialect)]).toEqual([line, dialect, 'dangerous']);
});

test.each([
  ['re', 'load\r', 'dangerous'],
  ['', 'rex\bload\r', 'dangerous'],
  ['rx', '\x7fm -rf x\r', 'dangerous'],
  ['', 'show \x15reload\r', 'dangerous'],
  ['r\\\r', 'm -rf x\r', 'dangerous'],
  ['', 'ls\rreload\r', 'dangerous'],
  ['', 'mkf\t\r', 'unclear'],
  ['', '\x1b[A\r', 'unclear'],
  ['', '\x10\r', 'unclear'],
  ['\x1b[A', '\r', 'unclear'],
  ['', '\x12boo\r', 'unclear'],
  ['', 'oad\x1b[D\x1b[D\x1b[Dl\r', 'unclear'],
])('%j and then %j is %s, with or without a dialect', (typed, keys, risk) => {
  for (const dialect of ['posix', 'cisco', undefined])
    expect(judge(typed, keys, dialect)).toMatchObject({ risk, parts: undefined });
});

test('on a console, a line that is not whole, or not plain, always asks', () => {
  for (const [typed, keys] of [
    ['', 'ls'],
    ['l', 's\r'],
    ['', 'ls\u202e\r'],
    ['', 'ls\x04\r'],
    ['', `ls ${'a'.repeat(3000)}\r`],
  ])
    expect(judge(typed, keys, 'posix').risk).toBe('unclear');
  expect(judge('', '\r', 'uboot').risk).toBe('unclear');
  expect(judge('', '\uFFFD\x01\x08', undefined).risk).toBe('changes');
});

test.each([
  ['ping *', 'ping -c 1 host', true],
  ['ping *', 'ping', true],
  ['ping *', 'pingx', false],
  ['ping *', 'ping a; ping b', true],
  ['ping *', 'ping a; touch b', false],
  ['ping *', 'ping a | touch b', false],
  ['ping *', 'ping a & touch b', false],
  ['ping *', 'ping $(touch b)', false],
  ['ping *', 'ping `touch b`', false],
  ['ping *', 'ping a > b', false],
  ['ping *', 'ping a\rtouch b', false],
  ['ping *', 'ping a\x15touch b', false],
  ['a*b*b', 'ab', false],
  ['VOLT?', 'VOLTS', false],
])('allowing %s covers %j: %s', (pattern, line, isCovered) => {
  for (const dialect of ['posix', 'cisco', undefined])
    expect(judge('', `${line}\r`, dialect).parts?.every((part) => allows(pattern, part)) ?? false).toBe(isCovered);
});

test.each([
  ['configure terminal', 'conf t', true],
  ['conf t', 'CONF  terminal', true],
  ['conf t', 'configure terminal', true],
  ['show running-config*', 'do sh run | i x', true],
  ['cat *shadow*', "ls; sudo /bin/cat /etc/sha'd'ow", true],
  ['touch *', 'echo $(touch x)', true],
  ['touch *', 'tx\bouch x', true],
  ['show running-config*', 'show version', false],
  ['touch *', 'grep touch x', false],
])('blocking %s stops %j: %s', (pattern, line, isStopped) => {
  expect(judge('', `${line}\r`, 'posix').spellings.some((each) => blocks(pattern, each))).toBe(isStopped);
});
