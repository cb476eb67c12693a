// The telemetry of MAVLink's common set, and a few of ArduPilot's messages. `mavlinkDefinition.ts` reads the notation:
// a type, then the fields that have it, in the order declared. `a,b:unit` share a unit, `#` marks the field that tells
// instances apart, and `+` begins the extensions.

const numbered = (prefix: string, from: number, to: number, suffix = ''): string =>
  Array.from({ length: to - from + 1 }, (_, i) => `${prefix}${from + i}${suffix}`).join(',');

const BOOT = 'u32 time_boot_ms:ms';
const USEC = 'u64 time_usec:us';
const TARGET = 'u8 target_system,target_component';
const RATES = 'rollspeed,pitchspeed,yawspeed:rad/s';
const SCALED_IMU = `${BOOT} i16 xacc,yacc,zacc:mG xgyro,ygyro,zgyro:mrad/s xmag,ymag,zmag:mgauss + i16 temperature:cdegC`;
const PRESSURE = `${BOOT} f32 press_abs,press_diff:hPa i16 temperature:cdegC + i16 temperature_press_diff:cdegC`;
const GPS = `${USEC} u8 fix_type i32 lat,lon:degE7 alt:mm u16 eph,epv vel:cm/s cog:cdeg u8 satellites_visible`;
const GPS_ERRORS = 'i32 alt_ellipsoid:mm u32 h_acc,v_acc:mm vel_acc:mm/s hdg_acc:degE5';
const SETPOINT = 'f32 vx,vy,vz:m/s afx,afy,afz:m/s/s yaw:rad yaw_rate:rad/s';
const RADIO = 'u8 rssi,remrssi txbuf:% noise,remnoise u16 rxerrors,fixed';

export const COMMON_MESSAGES = [
  '0 HEARTBEAT u8 type,autopilot,base_mode u32 custom_mode u8 system_status,mavlink_version',
  `1 SYS_STATUS u32 onboard_control_sensors_present,onboard_control_sensors_enabled,onboard_control_sensors_health u16 load:d% voltage_battery:mV i16 current_battery:cA i8 battery_remaining:% u16 drop_rate_comm:c% errors_comm,${numbered('errors_count', 1, 4)}`,
  `2 SYSTEM_TIME u64 time_unix_usec:us ${BOOT}`,
  `4 PING ${USEC} u32 seq ${TARGET}`,
  '8 LINK_NODE_STATUS u64 timestamp:ms u8 tx_buf,rx_buf:% u32 tx_rate,rx_rate:bytes/s u16 rx_parse_err,tx_overflows,rx_overflows:bytes u32 messages_sent,messages_received,messages_lost',
  '22 PARAM_VALUE char param_id[16] f32 param_value u8 param_type u16 param_count,param_index',
  `24 GPS_RAW_INT ${GPS} + ${GPS_ERRORS} u16 yaw:cdeg`,
  `26 SCALED_IMU ${SCALED_IMU}`,
  `27 RAW_IMU ${USEC} i16 xacc,yacc,zacc,xgyro,ygyro,zgyro,xmag,ymag,zmag + u8 #id i16 temperature:cdegC`,
  `28 RAW_PRESSURE ${USEC} i16 press_abs,press_diff1,press_diff2,temperature`,
  `29 SCALED_PRESSURE ${PRESSURE}`,
  `30 ATTITUDE ${BOOT} f32 roll,pitch,yaw:rad ${RATES}`,
  `31 ATTITUDE_QUATERNION ${BOOT} f32 q1,q2,q3,q4 ${RATES}`,
  `32 LOCAL_POSITION_NED ${BOOT} f32 x,y,z:m vx,vy,vz:m/s`,
  `33 GLOBAL_POSITION_INT ${BOOT} i32 lat,lon:degE7 alt,relative_alt:mm i16 vx,vy,vz:cm/s u16 hdg:cdeg`,
  `34 RC_CHANNELS_SCALED ${BOOT} u8 #port i16 ${numbered('chan', 1, 8, '_scaled')} u8 rssi`,
  `35 RC_CHANNELS_RAW ${BOOT} u8 #port u16 ${numbered('chan', 1, 8, '_raw')}:us u8 rssi`,
  `36 SERVO_OUTPUT_RAW u32 time_usec:us u8 #port u16 ${numbered('servo', 1, 8, '_raw')}:us + u16 ${numbered('servo', 9, 16, '_raw')}:us`,
  '42 MISSION_CURRENT u16 seq + u16 total u8 mission_state,mission_mode',
  `44 MISSION_COUNT ${TARGET} u16 count + u8 mission_type`,
  '46 MISSION_ITEM_REACHED u16 seq',
  `47 MISSION_ACK ${TARGET},type + u8 mission_type`,
  '49 GPS_GLOBAL_ORIGIN i32 latitude,longitude:degE7 altitude:mm',
  '62 NAV_CONTROLLER_OUTPUT f32 nav_roll,nav_pitch:deg i16 nav_bearing,target_bearing:deg u16 wp_dist:m f32 alt_error:m aspd_error:m/s xtrack_error:m',
  `65 RC_CHANNELS ${BOOT} u8 chancount u16 ${numbered('chan', 1, 18, '_raw')}:us u8 rssi`,
  '69 MANUAL_CONTROL u8 target i16 x,y,z,r u16 buttons',
  `73 MISSION_ITEM_INT ${TARGET} u16 seq u8 frame u16 command u8 current,autocontinue f32 ${numbered('param', 1, 4)} i32 x,y f32 z + u8 mission_type`,
  '74 VFR_HUD f32 airspeed,groundspeed:m/s i16 heading:deg u16 throttle:% f32 alt:m climb:m/s',
  `76 COMMAND_LONG ${TARGET} u16 command u8 confirmation f32 ${numbered('param', 1, 7)}`,
  '77 COMMAND_ACK u16 command u8 result',
  `83 ATTITUDE_TARGET ${BOOT} u8 type_mask f32 q[4] body_roll_rate,body_pitch_rate,body_yaw_rate:rad/s thrust`,
  `85 POSITION_TARGET_LOCAL_NED ${BOOT} u8 coordinate_frame u16 type_mask f32 x,y,z:m ${SETPOINT}`,
  `87 POSITION_TARGET_GLOBAL_INT ${BOOT} u8 coordinate_frame u16 type_mask i32 lat_int,lon_int:degE7 f32 alt:m ${SETPOINT}`,
  `100 OPTICAL_FLOW ${USEC} u8 #sensor_id i16 flow_x,flow_y:dpix f32 flow_comp_m_x,flow_comp_m_y:m/s u8 quality f32 ground_distance:m + f32 flow_rate_x,flow_rate_y:rad/s`,
  '102 VISION_POSITION_ESTIMATE u64 usec:us f32 x,y,z:m roll,pitch,yaw:rad',
  `105 HIGHRES_IMU ${USEC} f32 xacc,yacc,zacc:m/s/s xgyro,ygyro,zgyro:rad/s xmag,ymag,zmag:gauss abs_pressure,diff_pressure:hPa pressure_alt temperature:degC u16 fields_updated + u8 #id`,
  `106 OPTICAL_FLOW_RAD ${USEC} u8 #sensor_id u32 integration_time_us:us f32 integrated_x,integrated_y,integrated_xgyro,integrated_ygyro,integrated_zgyro:rad i16 temperature:cdegC u8 quality u32 time_delta_distance_us:us f32 distance:m`,
  `109 RADIO_STATUS ${RADIO}`,
  '111 TIMESYNC i64 tc1,ts1:ns',
  `116 SCALED_IMU2 ${SCALED_IMU}`,
  `124 GPS2_RAW ${GPS},dgps_numch u32 dgps_age:ms + u16 yaw:cdeg ${GPS_ERRORS}`,
  '125 POWER_STATUS u16 Vcc,Vservo:mV flags',
  `129 SCALED_IMU3 ${SCALED_IMU}`,
  `132 DISTANCE_SENSOR ${BOOT} u16 min_distance,max_distance,current_distance:cm u8 type,#id,orientation covariance:cm^2 + f32 horizontal_fov,vertical_fov:rad quaternion[4] u8 signal_quality:%`,
  '136 TERRAIN_REPORT i32 lat,lon:degE7 u16 spacing f32 terrain_height,current_height:m u16 pending,loaded',
  `137 SCALED_PRESSURE2 ${PRESSURE}`,
  `140 ACTUATOR_CONTROL_TARGET ${USEC} u8 #group_mlx f32 controls[8]`,
  `141 ALTITUDE ${USEC} f32 altitude_monotonic,altitude_amsl,altitude_local,altitude_relative,altitude_terrain,bottom_clearance:m`,
  `143 SCALED_PRESSURE3 ${PRESSURE}`,
  '147 BATTERY_STATUS u8 #id,battery_function,type i16 temperature:cdegC u16 voltages[10]:mV i16 current_battery:cA i32 current_consumed:mAh energy_consumed:hJ i8 battery_remaining:% + i32 time_remaining:s u8 charge_state u16 voltages_ext[4]:mV u8 mode u32 fault_bitmask',
  '152 MEMINFO u16 brkval freemem:bytes + u32 freemem32:bytes',
  '162 FENCE_STATUS u8 breach_status u16 breach_count u8 breach_type u32 breach_time:ms',
  '163 AHRS f32 omegaIx,omegaIy,omegaIz:rad/s accel_weight,renorm_val,error_rp,error_yaw',
  '165 HWSTATUS u16 Vcc:mV u8 I2Cerr',
  `166 RADIO ${RADIO}`,
  '168 WIND f32 direction:deg speed,speed_z:m/s',
  '173 RANGEFINDER f32 distance:m voltage:V',
  '178 AHRS2 f32 roll,pitch,yaw:rad altitude:m i32 lat,lng:degE7',
  '193 EKF_STATUS_REPORT u16 flags f32 velocity_variance,pos_horiz_variance,pos_vert_variance,compass_variance,terrain_alt_variance + f32 airspeed_variance',
  '194 PID_TUNING u8 #axis f32 desired,achieved,FF,P,I,D + f32 SRate,PDmod',
  '226 RPM f32 rpm1,rpm2:rpm',
  `230 ESTIMATOR_STATUS ${USEC} u16 flags f32 vel_ratio,pos_horiz_ratio,pos_vert_ratio,mag_ratio,hagl_ratio,tas_ratio pos_horiz_accuracy,pos_vert_accuracy:m`,
  `231 WIND_COV ${USEC} f32 wind_x,wind_y,wind_z,var_horiz,var_vert:m/s wind_alt:m horiz_accuracy,vert_accuracy:m/s`,
  `241 VIBRATION ${USEC} f32 vibration_x,vibration_y,vibration_z u32 ${numbered('clipping_', 0, 2)}`,
  '242 HOME_POSITION i32 latitude,longitude:degE7 altitude:mm f32 x,y,z:m q[4] approach_x,approach_y,approach_z:m',
  '245 EXTENDED_SYS_STATE u8 vtol_state,landed_state',
  `250 DEBUG_VECT char #name[10] ${USEC} f32 x,y,z`,
  `251 NAMED_VALUE_FLOAT ${BOOT} char #name[10] f32 value`,
  `252 NAMED_VALUE_INT ${BOOT} char #name[10] i32 value`,
  '253 STATUSTEXT u8 severity char text[50]',
  `254 DEBUG ${BOOT} u8 #ind f32 value`,
  `331 ODOMETRY ${USEC} u8 frame_id,child_frame_id f32 x,y,z:m q[4] vx,vy,vz:m/s ${RATES} pose_covariance[21],velocity_covariance[21] + u8 reset_counter,estimator_type i8 quality:%`,
  '340 UTM_GLOBAL_POSITION u64 time:us u8 uas_id[18] i32 lat,lon:degE7 alt,relative_alt:mm i16 vx,vy,vz:cm/s u16 h_acc,v_acc:mm vel_acc:cm/s i32 next_lat,next_lon:degE7 next_alt:mm u16 update_rate:cs u8 flight_state,flags',
  '411 CURRENT_EVENT_SEQUENCE u16 sequence u8 flags',
];

/** A field's plain name, such as `roll`, belongs to the first of these that has it. Others are `AHRS2.roll`. */
export const PLAINLY_NAMED = ['ATTITUDE', 'GLOBAL_POSITION_INT', 'VFR_HUD', 'SYS_STATUS', 'GPS_RAW_INT'];

export const FEATURED: Record<string, string> = {
  'ATTITUDE.roll': 'Attitude',
  'ATTITUDE.pitch': 'Attitude',
  'ATTITUDE.yaw': 'Attitude',
  'GLOBAL_POSITION_INT.relative_alt': 'Height above home',
  'VFR_HUD.airspeed': 'Speed',
  'VFR_HUD.groundspeed': 'Speed',
  'VFR_HUD.climb': 'Speed',
  'SYS_STATUS.voltage_battery': 'Battery',
  'SYS_STATUS.battery_remaining': 'value',
  'GPS_RAW_INT.satellites_visible': 'value',
  'GLOBAL_POSITION_INT.lat': 'value',
  'GLOBAL_POSITION_INT.lon': 'value',
};
