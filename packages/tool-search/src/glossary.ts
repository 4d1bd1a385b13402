import { termsOf } from './terms.ts'

/** Words that stand for one another in what tools do. Each group has English words, then Chinese ones. */
const GROUPS = `
get fetch retrieve read show view 获取 读取 查看 显示 查询; list 列出 列表 哪些 清单; search find lookup query 搜索 查找 检索 查询 寻找;
create add make new 创建 新建 添加 新增 建立; delete remove erase 删除 移除 删掉; update edit modify change 更新 修改 编辑 更改;
write save store 写入 保存 存储; send post 发送 发给; publish post 发布 发表; run execute launch 运行 执行; start begin 启动 开始;
stop cancel abort kill 停止 取消 终止; open 打开; close 关闭; copy duplicate 复制 重复; move 移动; rename 重命名 改名;
upload 上传; download 下载; install 安装; deploy 部署; convert 转换 换算; translate 翻译; summarize summary 总结 摘要;
calculate compute 计算; count 统计 数量 多少; sum total 求和 总和; sort 排序; filter 筛选 过滤; compare diff 比较 对比 差异;
analyze analysis 分析; generate 生成; extract 提取; check verify validate 检查 验证 校验; preview 预览; wait 等待; set 设置;
assign 分配 指派; merge 合并; submit 提交; review 审查 评审 审核; approve 批准; reply answer 回复 回答; subscribe 订阅;
book reserve 预订 预约; buy purchase order 购买 订单 下单; pay payment 支付 付款; refund 退款; play 播放; login 登录; mark 标记;
file 文件; folder directory dir 文件夹 目录; path 路径; document doc 文档; text 文本 文字; content 内容; title 标题; name 名称 名字;
image picture photo 图片 图像 照片; video 视频; audio sound 音频 声音; music song 音乐 歌曲; movie film 电影; screenshot 截图;
article 文章; draft 草稿; news 新闻; note memo 笔记 备忘; table spreadsheet 表格; chart graph plot 图表; report 报告 报表;
email mail 邮件 邮箱; message 消息 短信; notification 通知; comment 评论; discussion 讨论; channel 频道; contact 联系人;
user 用户; account 账号 账户; profile 资料; customer client 客户; team 团队; member 成员; organization org 组织; permission 权限;
calendar schedule 日历 日程; meeting 会议; event 事件 活动; task todo job 任务 待办; reminder alarm 提醒 闹钟; project 项目;
time clock 时间 几点; date 日期; timezone 时区; current now 当前 现在; latest newest recent 最新 最近; history 历史;
weather forecast 天气 预报; temperature 温度 气温; map 地图; location address place 位置 地址 地点; route directions 路线 导航;
flight 航班 机票; train 火车; hotel 酒店; restaurant 餐厅; food meal 食物 外卖; ride taxi cab 打车 出租车; city 城市;
price cost 价格 费用; stock 股票 股价; inventory 库存; product item 商品 产品; invoice bill 发票 账单; currency exchange 货币 汇率;
code source 代码 源码; repository repo 仓库; branch 分支; commit 提交; pull pr 拉取; request 请求; issue bug ticket 问题 工单 议题;
label tag 标签; release version 版本 发行; workflow pipeline ci 工作流 流水线; test 测试; build 构建; log 日志; error 错误;
dependency 依赖; star 星标 收藏; security vulnerability 安全 漏洞; alert warning 告警 警报; secret password 密钥 密码; scan 扫描;
command shell terminal cmd 命令 终端; script 脚本; process 进程; server 服务器; database db sql 数据库; data 数据; config settings 配置;
web website page 网页 网站 页面; url link 链接 网址; browser 浏览器; network 网络; device 设备; status state 状态; language 语言;
info information details 信息 详情; result 结果; line 行数; size 大小; background 后台; wechat 微信 公众号`

const groups = GROUPS.split(';').map((group) => termsOf(group))
const neighbours = new Map<string, string[]>()
for (const group of groups) for (const term of group) neighbours.set(term, [...(neighbours.get(term) ?? []), ...group])

/** The terms that may stand for this one, in either language. */
export const relatedTo = (term: string): readonly string[] => neighbours.get(term) ?? []
